// A verdict on one form bears on the others, so those that no one has judged take their new guesses.
import { renew } from "./cells.js";

let latestRequest = 0;

export async function renewGuesses(grid) {
  const request = ++latestRequest;
  const html = await fetch(location.href).then((response) => response.ok && response.text()).catch(() => null);
  if (!html || request !== latestRequest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const fresh = new Map([...page.querySelectorAll("#grid .cell")].map((cell) => [cell.dataset.slot, cell]));
  const textOf = (cell) => cell.querySelector(".text").textContent;
  for (const cell of grid.querySelectorAll(".cell:not([data-verdict])")) {
    const other = fresh.get(cell.dataset.slot);
    if (!other || other.dataset.verdict || cell.querySelector(".editor")) continue;
    const isChanged = textOf(other) !== textOf(cell);
    // A guess under the cursor stays, so that a key judges the text that the reviewer has read.
    // A known form changes only when its verdict has been taken back.
    if (cell.matches(".generated") ? cell.tabIndex !== 0 : isChanged || other.matches(".generated")) {
      other.classList.toggle("changed", isChanged || cell.matches(".changed"));
      renew(cell, other);
    }
  }
}
