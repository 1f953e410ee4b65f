// The verdicts on a page's cells: their state, how it is drawn, and undo.
import { outbox, send, waiting } from "./outbox.js";

const grid = document.getElementById("grid");
const { corpus } = grid.dataset;
const UNJUDGED = { verdict: "undecided", correction: "", mine: "undecided", myCorrection: "" };
const states = new Map(); // by sentence, since one may stand in several cells
const history = [];
const reviewer = () => document.getElementById("reviewer")?.value.trim() || "anonymous";
const keyOf = ({ language, source_text, text }) => JSON.stringify([language, source_text, text]);

export const cells = new Map();
for (const cell of grid.querySelectorAll("[data-review]")) {
  const { language = grid.dataset.language, sourceLanguage = "", sourceText = "" } = cell.dataset;
  const data = JSON.parse(cell.dataset.review);
  const shared = { language, source_language: sourceLanguage, source_text: sourceText, origin: data.origin };
  cells.set(cell, { shared, texts: data.texts });
  data.texts.forEach((text, n) => data.states[n] && states.set(keyOf({ ...shared, text }), data.states[n]));
}

export const stateOf = (cell, text) => states.get(keyOf({ ...cells.get(cell).shared, text })) ?? UNJUDGED;
export const isMine = (cell) => cells.get(cell).texts.some((text) => stateOf(cell, text).mine !== "undecided");

// Each change is [cell, text, verdict, correction]. They are saved, and undone, together.
export function judge(changes) {
  const real = changes.filter(([cell, text, verdict, correction = ""]) => {
    const { mine, myCorrection } = stateOf(cell, text);
    return mine !== verdict || myCorrection !== correction;
  });
  if (!real.length) return;
  history.push(real.map(([cell, text]) => [cell, text, stateOf(cell, text).mine, stateOf(cell, text).myCorrection]));
  apply(real);
}

// Returns the first cell that it changed.
export function undo() {
  const changes = history.pop();
  if (changes) apply(changes);
  return changes?.[0][0];
}

function apply(changes) {
  const verdicts = changes.map(([cell, text, verdict, correction = ""]) => {
    const { texts, shared } = cells.get(cell);
    if (!texts.includes(text)) texts.push(text);
    return { ...shared, text, verdict, correction, reviewer: reviewer() };
  });
  verdicts.forEach(assume);
  send(corpus, verdicts);
  draw("Saving…");
}

function assume(given) {
  const { verdict, correction } = given;
  states.set(keyOf(given), { verdict, correction, mine: verdict, myCorrection: correction });
}

const unsent = () => waiting().flatMap((batch) => (batch.corpus === corpus ? batch.verdicts : []));

outbox.addEventListener("saved", ({ detail: { batch, standings } }) => {
  const later = new Set(unsent().map(keyOf));
  batch.verdicts.forEach((given, n) => {
    if (batch.corpus !== corpus || later.has(keyOf(given))) return;
    const { verdict, correction } = standings[n];
    states.set(keyOf(given), { verdict, correction, mine: given.verdict, myCorrection: given.correction });
  });
  draw(later.size ? "Saving…" : "Saved");
  grid.dispatchEvent(new Event("saved"));
});
outbox.addEventListener("failed", () => draw("Not saved", new Set(unsent().map(keyOf))));

const left = document.getElementById("left");
const countOpen = () => [...cells.keys()].filter((cell) => !isMine(cell)).length;
const leftElsewhere = left && Number(left.textContent.replaceAll(",", "")) - countOpen();

function draw(status, failed = new Set()) {
  for (const [cell, { texts, shared }] of cells) {
    const chosen = texts.find((text) => stateOf(cell, text).verdict === "accepted") ?? texts[0];
    const { verdict, correction } = stateOf(cell, chosen);
    if (verdict === "undecided") delete cell.dataset.verdict;
    else cell.dataset.verdict = verdict;
    cell.toggleAttribute("data-unsaved", texts.some((text) => failed.has(keyOf({ ...shared, text }))));
    cell.querySelector(".chosen")?.remove();
    if (correction || chosen !== texts[0]) {
      const shown = { className: "chosen", textContent: correction || chosen, lang: shared.language, dir: "auto" };
      cell.append(Object.assign(document.createElement("span"), shown));
    }
  }
  const show = (id, text) => document.getElementById(id)?.replaceChildren(text);
  show("save-state", status);
  show("accepted", grid.querySelectorAll("[data-verdict=accepted]").length);
  show("judged", grid.querySelectorAll("[data-verdict]").length);
  show("left", (leftElsewhere + countOpen()).toLocaleString("en"));
}

unsent().forEach(assume);
draw("");
