// The queue follows what the verdicts teach: the rows below the cursor take their new confidences, and their new order.
import { languageOf, isSentence, reviewOf, solutionsOf } from "./cells.js";
import { post } from "./outbox.js";

let latestRequest = 0;

export async function reorder(grid) {
  const request = ++latestRequest;
  const open = [...grid.querySelectorAll(".cell")].filter((cell) => isSentence(cell) && !reviewOf(cell).own.length);
  const scores = new Map();
  for (const [language, cells] of Map.groupBy(open, languageOf)) {
    const body = { corpus: grid.dataset.corpus, language, texts: cells.map((cell) => solutionsOf(cell)[0]) };
    const answer = await post("api/confidence", body).then((response) => response.ok && response.json()).catch(() => null);
    if (!answer || request !== latestRequest) return;
    cells.forEach((cell, n) => scores.set(cell, answer.sentences[n]));
  }

  // The cursor may have moved on while the server was answering.
  const cursor = grid.querySelector("[aria-selected]")?.parentElement;
  const below = [...grid.rows].slice((cursor?.rowIndex ?? -1) + 1);
  for (const [cell, { confidence, likely }] of scores) {
    if (reviewOf(cell).own.length) continue;
    cell.classList.toggle("unlikely", !likely);
    cell.querySelector(".score").textContent = `${Math.round(100 * confidence)}%`;
  }
  if (grid.querySelector(".cell:not(.unlikely)")) document.querySelectorAll(".advice").forEach((note) => note.remove());
  const scoreOf = (row) => scores.get(row.cells[0])?.confidence;
  const moves = (row) => scores.has(row.cells[0]) && !reviewOf(row.cells[0]).own.length && !row.querySelector(".editor");
  const sorted = below.filter(moves).sort((one, other) => scoreOf(other) - scoreOf(one));
  const wanted = below.map((row) => (moves(row) ? sorted.shift() : row));
  // A row that holds an editor is never taken out of the page, since that would end the typing in it.
  let following = null;
  for (const row of wanted.toReversed()) {
    if (moves(row) && row.nextElementSibling !== following) row.parentElement.insertBefore(row, following);
    following = row;
  }
}
