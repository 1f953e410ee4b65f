// The second language of a table. Suggestions take longer than the table does, so they are put in as they come.
import { adopt, canBeJudged, drawAgain, forget, reviewOf } from "./cells.js";
import { post } from "./outbox.js";

const AT_ONCE = 24;
const RETRY_MS = 1000;
const status = document.getElementById("translating");
let turn = Promise.resolve();

export const pairIn = (cell) => cell.querySelector(":scope > .second");
const textOf = (cell) => (canBeJudged(cell) ? reviewOf(cell).chain.at(-1) : cell.querySelector("a.text")?.textContent);
const squeezed = (text) => text?.normalize().replace(/\s+/g, " ");

// A sentence that has been corrected needs another translation.
export const isCurrent = (cell) => squeezed(pairIn(cell)?.dataset.source) === squeezed(textOf(cell));

export function translate(grid) {
  turn = turn.then(async () => {
    const wanting = [...grid.querySelectorAll(".cell")].filter((cell) => !isCurrent(cell));
    const { corpus, language: source, second: target } = grid.dataset;
    while (wanting.length) {
      const cells = wanting.slice(0, AT_ONCE);
      const texts = cells.map(textOf);
      status.textContent ||= "Translating…";
      const response = await post("table/translations", { corpus, source, target, texts }).catch(() => null);
      const answer = await response?.json().catch(() => null);
      if (answer?.lines) {
        cells.forEach((cell, n) => put(cell, answer.lines[texts[n]]));
        wanting.splice(0, AT_ONCE);
        status.textContent = "Translating…"; // in place of any news of learning
        drawAgain();
      } else {
        status.textContent = answer?.waiting ?? answer?.detail ?? "The translations did not come. Reload the page.";
        if (!answer?.waiting || answer.failed) return;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    status.textContent = "";
  });
}

function put(cell, html) {
  if (!html) return;
  if (pairIn(cell)) forget(pairIn(cell));
  cell.insertAdjacentHTML("beforeend", html);
  adopt(pairIn(cell));
}
