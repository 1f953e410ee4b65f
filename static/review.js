// Moving about a grid of cells, and the actions that its buttons and keys take.
import { cells, isMine, judge, stateOf, undo } from "./ledger.js";
import { flush } from "./outbox.js";

const grid = document.getElementById("grid");
const panel = document.getElementById("panel");
const all = [...grid.querySelectorAll(".cell")];
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
let current = all[0];
let panelTimer, panelRequest;

const keysOf = (cell) => [cell.parentElement.dataset.key, grid.rows[0].cells[cell.cellIndex].dataset.key];
const isShown = (cell) => getComputedStyle(cell.firstElementChild).visibility === "visible";
const isOpen = (cell) => cells.has(cell) && !isMine(cell) && isShown(cell);

function select(cell) {
  if (!cell) return;
  if (cell !== current && panel) panel.inert = true; // its buttons are for the cell before
  current.tabIndex = -1;
  current.removeAttribute("aria-selected");
  current = cell;
  cell.tabIndex = 0;
  cell.setAttribute("aria-selected", "true");
  cell.focus({ preventScroll: true });
  (cell.querySelector("details") ? cell.firstElementChild : cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  showPanel();
}

function showPanel() {
  if (!panel || !current.hasAttribute("aria-selected")) return;
  clearTimeout(panelTimer);
  panelRequest?.abort();
  panelTimer = setTimeout(async () => {
    const [row, column] = keysOf(current);
    const { signal } = (panelRequest = new AbortController());
    try {
      const headers = { "HX-Request-Type": "partial" };
      const response = await fetch(`${grid.dataset.panel}&${new URLSearchParams({ row, column })}`, { signal, headers });
      const html = await response.text();
      const hadFocus = panel.contains(document.activeElement);
      panel.innerHTML = html;
      if (hadFocus) current.focus();
    } catch {
      if (signal.aborted) return;
      panel.textContent = "The server does not answer.";
    }
    panel.inert = false;
  }, 60);
}

function advance() {
  const place = all.indexOf(current);
  select([...all.slice(place + 1), ...all.slice(0, place)].find(isOpen) ?? current);
}

// Accepting one solution takes back any verdict on the cell's others; rejecting covers them all.
function changes(cell, verdict, chosen = cells.get(cell).texts[0], correction = "") {
  const texts = [...new Set([...cells.get(cell).texts, chosen])];
  if (verdict !== "accepted") return texts.map((text) => [cell, text, verdict]);
  return texts.map((text) => (text === chosen ? [cell, text, verdict, correction] : [cell, text, "undecided"]));
}

function decide(...decision) {
  if (cells.has(current) && isShown(current)) judge(changes(current, ...decision));
  advance();
}

function decideMany(candidates, verdict) {
  judge([...candidates].filter(isOpen).flatMap((cell) => changes(cell, verdict)));
  select(current);
}

function correct() {
  const cell = current;
  if (!cells.has(cell)) return document.getElementById("save-state").replaceChildren("Only generated sentences can be corrected.");
  if (cell.querySelector(".editor")) return;
  const { texts: [text], shared } = cells.get(cell);
  const value = stateOf(cell, text).myCorrection || text;
  const editor = Object.assign(document.createElement("input"), { className: "editor", defaultValue: value, lang: shared.language });
  Object.assign(editor, { dir: "auto", maxLength: 2000, ariaLabel: "The corrected sentence; Enter saves, Escape cancels" });
  editor.addEventListener("keydown", (event) => {
    const typed = editor.value.trim();
    if (isComposing(event) || !(event.key === "Escape" || (event.key === "Enter" && typed))) return;
    editor.remove();
    select(cell);
    if (event.key === "Enter") decide("accepted", text, typed === text ? "" : typed);
  });
  cell.append(editor);
  editor.focus();
  editor.setSelectionRange(value.length, value.length);
}

const column = () => [...grid.rows].map((row) => row.cells[current.cellIndex]);
const ACTIONS = {
  accept: () => decide("accepted"),
  reject: () => decide("rejected"),
  choose: (button) => decide("accepted", button.dataset.text),
  undecided: () => (cells.has(current) && judge(changes(current, "undecided")), select(current)),
  correct,
  undo: () => select(undo()),
  "accept-row": () => decideMany(current.parentElement.cells, "accepted"),
  "reject-row": () => decideMany(current.parentElement.cells, "rejected"),
  "accept-column": () => decideMany(column(), "accepted"),
  "reject-column": () => decideMany(column(), "rejected"),
  "accept-likely": () => decideMany(grid.querySelectorAll(".generated:not(.unlikely)"), "accepted"),
};

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-action]");
  if (button) return ACTIONS[button.dataset.action](button);
  if (event.target.closest("#next")) {
    event.preventDefault();
    await flush();
    return location.assign(document.getElementById("next").href);
  }
  if (!event.target.closest("a, input, button, summary")) select(event.target.closest("#grid .cell"));
});

// Safari ends a composition before the key that ended it arrives, and marks that key only by this code.
const isComposing = (event) => event.isComposing || event.keyCode === 229;

document.addEventListener("keydown", (event) => {
  if (isComposing(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
  const isInGrid = event.target.matches("#grid .cell");
  if (event.key in MOVES && (isInGrid || event.target === document.body)) {
    const [down, right] = current.hasAttribute("aria-selected") || isInGrid ? MOVES[event.key] : [0, 0];
    select(grid.rows[current.parentElement.rowIndex + down]?.cells[current.cellIndex + right]);
  } else if (event.key === "Enter" && isInGrid) {
    current.querySelector("a.text")?.click();
  } else {
    // On a keyboard for another script, the key in the Latin letter's place serves.
    const letter = /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit)/, "");
    const name = (event.shiftKey && /^[A-Z]$/.test(letter) ? "Shift+" : "") + letter;
    const control = document.querySelector(`:is(button, a)[data-key="${CSS.escape(name)}"]:not([inert] *)`);
    if (!control || event.repeat) return;
    control.click();
  }
  event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  const isTyped = (editor) => editor.value !== editor.defaultValue;
  if ([...grid.querySelectorAll(".editor")].some(isTyped)) event.preventDefault();
});
grid.addEventListener("saved", showPanel);
grid.addEventListener("focusin", ({ target }) => target.matches(".cell:not([aria-selected])") && select(target));
current.tabIndex = 0;
// The address gains what pins this table, so that a reload shows the same one.
if (grid.dataset.url) history.replaceState(null, "", grid.dataset.url + location.hash);
if (panel) select(location.hash && all.find((cell) => `#${keysOf(cell)}` === location.hash));
else select(grid.matches(".suggestions") ? current : (all.find(isOpen) ?? current));
