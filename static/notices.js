// Says why a verdict does not take effect. A notice stays until it is closed or undone, also from one page to the next.
import { outbox } from "./outbox.js";

const SHOWN = 3;
const box = document.getElementById("notices");

function show(notices) {
  sessionStorage.setItem("notices", JSON.stringify(notices.slice(-99)));
  const lines = notices.slice(-SHOWN);
  if (notices.length > SHOWN) lines.unshift(`${notices.length} verdicts have a notice. The last are:`);
  box.firstElementChild.replaceChildren(...lines.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  box.hidden = !notices.length;
}

const current = () => JSON.parse(sessionStorage.getItem("notices")) ?? [];

outbox.addEventListener("saved", ({ detail }) => show(detail.batch.undo ? [] : [...new Set([...current(), ...detail.notices])]));
box.querySelector("button").addEventListener("click", () => show([]));
document.addEventListener("keydown", (event) => event.key === "Escape" && show([]));
show(current());
