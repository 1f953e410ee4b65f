// A verdict on one form bears on the others, so those that no one has judged take their new guesses.
import { canBeJudged, replace, reviewOf } from "./cells.js";

let latestRequest = 0;

export async function renewGuesses(grid) {
  const request = ++latestRequest;
  const html = await fetch(location.href).then((response) => response.ok && response.text()).catch(() => null);
  if (!html || request !== latestRequest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = new Map([...page.querySelectorAll("#grid .generated")].map((cell) => [cell.dataset.slot, cell]));
  const textOf = (cell) => cell.querySelector(".text").textContent;
  for (const cell of grid.querySelectorAll(".generated")) {
    const other = fresh.get(cell.dataset.slot);
    // What is under the cursor stays, so that a key judges the text that the reviewer has read.
    const isInUse = cell.hasAttribute("aria-selected") || cell.querySelector(".editor") || cell.tabIndex === 0;
    if (other && !isInUse && canBeJudged(cell) && !reviewOf(cell).own.length && !other.dataset.verdict && !cell.dataset.verdict) {
      other.classList.toggle("changed", textOf(other) !== textOf(cell) || cell.matches(".changed"));
      replace(cell, other);
    }
  }
}
