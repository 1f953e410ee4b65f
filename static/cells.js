// The cells of a page that can be judged. Each shows the standing that the server sent or, until the server has it,
// the reviewer's own verdict. What the verdicts add up to is never worked out here.
import { outbox, post, send, waiting, wasSavedMeanwhile } from "./outbox.js";

const grid = document.getElementById("grid");
const { corpus, identity } = grid.dataset;
const MOST_IN_A_BATCH = 500; // cells
const reviewer = document.getElementById("reviewer")?.value.trim() || "anonymous";
const cells = new Map();
const history = [];

// A cell of the corpus's own is taken up only when someone acts on it.
export function adopt(cell) {
  if (cells.has(cell)) return;
  const data = JSON.parse(cell.dataset.review ?? "null") ?? { ...JSON.parse(cell.dataset.item ?? "{}"), solutions: [cell.querySelector(".text").textContent] };
  const { language = grid.dataset.language, source_language = "", source_text = "", origin = null, solutions, review = null } = data;
  const key = JSON.stringify([language, source_language, source_text, solutions[0]]);
  cells.set(cell, { item: { language, source_language, source_text, origin }, solutions, review, key });
}
grid.querySelectorAll("[data-review]").forEach(adopt);

export function replace(cell, fresh) {
  cells.delete(cell);
  cell.replaceWith(fresh);
  if (fresh.matches("[data-review]")) adopt(fresh);
}

// The same element, with the content of another.
export function renew(cell, fresh) {
  cells.delete(cell);
  cell.className = fresh.className;
  for (const name of Object.keys(cell.dataset)) delete cell.dataset[name];
  Object.assign(cell.dataset, fresh.dataset);
  cell.replaceChildren(...fresh.childNodes);
  if (cell.matches("[data-review]")) adopt(cell);
}

export function forget(cell) {
  cells.delete(cell);
  cell.remove();
}

const isOurs = (batch) => batch.identity === identity && batch.reviewer === reviewer;
let unsent = {}; // what the reviewer has made of cells, by their keys

// See CellReview on the server for the fields.
export function reviewOf(cell) {
  const { key, solutions: [text], review } = cells.get(cell);
  return unsent[key] ?? review ?? { standing: "undecided", chain: [text], subject: text, draft: text, own: [], originals: [], colleagues: [], summary: "" };
}

export const canBeJudged = (cell) => cells.has(cell) && (cell.matches("[data-review]") || reviewOf(cell).standing !== "undecided");
export const solutionsOf = (cell) => cells.get(cell).solutions;
export const isSentence = (cell) => !cells.get(cell).item.source_text;
export const languageOf = (cell) => cells.get(cell).item.language;

// A decision holds a cell's verdicts as [text, verdict, correction], and how the cell looks until they are saved.
function decision(cell, verdicts, standing, chain, subject) {
  const withdrawn = verdicts.filter(([, verdict]) => verdict === "undecided").map(([text]) => text);
  const own = [...new Set([...reviewOf(cell).own, ...verdicts.map(([text]) => text)])].filter((text) => !withdrawn.includes(text));
  return { cell, verdicts, look: { standing, chain, subject, draft: chain.at(-1), own, originals: [], colleagues: [], summary: "" } };
}

const withdrawing = (cell, kept) => reviewOf(cell).own.filter((text) => !kept.includes(text)).map((text) => [text, "undecided"]);

// Accepts the text that is shown, or else what was typed in its place.
export function accepting(cell, typed = reviewOf(cell).chain.at(-1)) {
  const { chain, subject } = reviewOf(cell);
  const upToSubject = chain.slice(0, chain.indexOf(subject) + 1);
  const correction = typed === subject ? "" : typed;
  const verdicts = [...withdrawing(cell, upToSubject), [subject, "accepted", correction]];
  return decision(cell, verdicts, "accepted", correction ? [...upToSubject, typed] : upToSubject, subject);
}

export const choosing = (cell, text) => decision(cell, [...withdrawing(cell, [text]), [text, "accepted"]], "accepted", [text], text);

// It covers the text that is shown, and all the other solutions of a generated cell.
export function rejecting(cell) {
  const { chain } = reviewOf(cell);
  const others = cell.matches(".generated") ? solutionsOf(cell).filter((text) => text !== chain[0]) : [];
  const verdicts = [chain.at(-1), ...others].map((text) => [text, "rejected"]);
  return decision(cell, verdicts, "rejected", chain, chain.at(-1));
}

export function takingBack(cell) {
  const [text] = solutionsOf(cell);
  const { own, originals } = reviewOf(cell);
  const verdicts = (own.length ? own : originals).map((each) => [each, "undecided"]);
  return decision(cell, verdicts, "undecided", [text], text);
}

// The decisions are saved, and undone, together.
export function judge(decisions, { avoidsDisputes = false } = {}) {
  const real = decisions.filter(({ verdicts }) => verdicts.length);
  const steps = [];
  for (let start = 0; start < real.length; start += MOST_IN_A_BATCH) {
    const part = real.slice(start, start + MOST_IN_A_BATCH);
    const before = Object.fromEntries(part.map(({ cell }) => [cells.get(cell).key, reviewOf(cell)]));
    const looks = Object.fromEntries(part.map(({ cell, look }) => [cells.get(cell).key, look]));
    const verdicts = part.flatMap(({ cell, verdicts }) =>
      verdicts.map(([text, verdict, correction = ""]) => ({ ...cells.get(cell).item, text, verdict, correction, reviewer })),
    );
    steps.push({ id: send({ corpus, identity, reviewer, verdicts, looks, avoids_disputes: avoidsDisputes }), before });
  }
  if (!steps.length) return;
  history.push({ steps, first: real[0].cell });
  draw("Saving…");
}

// Returns the first cell that it changes.
export function undo() {
  const last = history.pop();
  if (!last) return;
  for (const { id, before } of last.steps.toReversed()) send({ corpus, identity, reviewer, verdicts: [], undo: id, looks: before });
  draw("Saving…");
  return last.first;
}

// A verdict can change other cells than its own, so all are asked for again.
let latestRequest = 0;
async function refresh(doneStatus) {
  const request = ++latestRequest;
  const asked = [...cells.values()];
  const body = { corpus, identity, blind: "blind" in grid.dataset, cells: asked.map(({ item, solutions }) => ({ ...item, solutions })) };
  const reviews = await post("cells", body).then((response) => response.ok && response.json()).catch(() => null);
  if (request !== latestRequest) return;
  if (reviews) asked.forEach((state, n) => (state.review = reviews[n]));
  draw(waiting().some(isOurs) ? "Saving…" : doneStatus);
  grid.dispatchEvent(new Event("saved"));
}

outbox.addEventListener("saved", ({ detail: { batch } }) => {
  if (isOurs(batch)) for (const state of cells.values()) state.review = batch.looks[state.key] ?? state.review;
  refresh("Saved");
});
outbox.addEventListener("failed", () => draw("Not saved", true));

const left = document.getElementById("left");
const countOpen = () => [...cells.keys()].filter((cell) => !reviewOf(cell).own.length).length;
const leftElsewhere = left && Number(left.textContent.replaceAll(",", "")) - countOpen();

let lastDrawn = ["", false];
export const drawAgain = () => draw(...lastDrawn);

function draw(status, hasFailed = false) {
  lastDrawn = [status, hasFailed];
  unsent = Object.assign({}, ...waiting().filter(isOurs).map((batch) => batch.looks));
  for (const cell of cells.keys()) drawCell(cell, hasFailed);
  const show = (id, text) => document.getElementById(id)?.replaceChildren(text);
  show("save-state", status);
  show("accepted", grid.querySelectorAll(".cell[data-verdict=accepted]").length);
  show("judged", grid.querySelectorAll(".cell[data-verdict]").length);
  show("left", (leftElsewhere + countOpen()).toLocaleString("en"));
}

function drawCell(cell, hasFailed) {
  const { key, solutions, item } = cells.get(cell);
  const { standing, chain, own, originals, colleagues, summary, notice } = reviewOf(cell);
  const isOwn = own.length + originals.length > 0;
  if (standing === "undecided") delete cell.dataset.verdict;
  else cell.dataset.verdict = standing;
  cell.toggleAttribute("data-unsaved", hasFailed && key in unsent);
  cell.toggleAttribute("data-colleague", standing !== "undecided" && !isOwn);
  cell.querySelectorAll(":scope > :is(.chosen, .by)").forEach((old) => old.remove());
  const add = (properties) => {
    const span = Object.assign(document.createElement("span"), properties);
    cell.insertBefore(span, cell.querySelector(":scope > :is(.editor, details, .second)"));
  };
  if (chain.at(-1) !== solutions[0]) add({ className: "chosen", textContent: chain.at(-1), lang: item.language, dir: "auto" });
  if (colleagues.length || notice) {
    const names = [...(isOwn ? ["you"] : []), ...colleagues].join(", ");
    const inFull = standing === "disputed" || !notice ? summary : notice;
    add({ className: "by", lang: "en", textContent: grid.matches(".paradigm") ? `by ${names}` : inFull, title: inFull });
  }
}

draw("");
if (wasSavedMeanwhile()) refresh("Saved");
