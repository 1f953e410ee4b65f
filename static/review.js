// Moving about a grid of cells, and the actions that its buttons and keys take.
import { accepting, adopt, canBeJudged, choosing, judge, languageOf, rejecting, reviewOf, solutionsOf, takingBack, undo } from "./cells.js";
import { renewGuesses } from "./forms.js";
import { flush } from "./outbox.js";
import { reorder } from "./queue.js";
import { isCurrent, pairIn, translate } from "./second.js";

const grid = document.getElementById("grid");
const panel = document.getElementById("panel");
let all = [...grid.querySelectorAll(".cell")];
const MOVES = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const REJECTING_ATTESTED = "A sentence of the corpus is rejected with the button in its panel.";
let current = all[0];
let panelTimer, panelRequest;

const keysOf = (cell) => [cell.parentElement.dataset.key, grid.rows[0].cells[cell.cellIndex]?.dataset.key];
const isShown = (cell) => getComputedStyle(cell.firstElementChild).visibility === "visible";
const isOpen = (cell) => canBeJudged(cell) && !reviewOf(cell).own.length && isShown(cell);
const editorIn = (cell) => cell.querySelector(":scope > .editor");

const tell = (message) => document.getElementById("passed").replaceChildren(message);

function select(cell, takesFocus = true) {
  if (!cell) return;
  if (cell !== current && panel) panel.inert = true; // its buttons are for the cell before
  current.tabIndex = -1;
  current.removeAttribute("aria-selected");
  current = cell;
  cell.tabIndex = 0;
  cell.setAttribute("aria-selected", "true");
  if (takesFocus) (editorIn(cell) ?? cell).focus({ preventScroll: true });
  (cell.querySelector("details") ? cell.firstElementChild : cell).scrollIntoView({ block: "nearest", inline: "nearest" });
  showPanel();
}

function showPanel() {
  if (!panel || !current.hasAttribute("aria-selected")) return;
  clearTimeout(panelTimer);
  panelRequest?.abort();
  panelTimer = setTimeout(async () => {
    const [row, column] = keysOf(current);
    const address = current.dataset.panel ?? `${grid.dataset.panel}&${new URLSearchParams({ row, column })}`;
    const { signal } = (panelRequest = new AbortController());
    try {
      const headers = { "HX-Request-Type": "partial" };
      const response = await fetch(address, { signal, headers });
      const html = await response.text();
      if (document.activeElement.matches("#panel input") && !panel.inert) return; // a title is being typed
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

// What is accepted is the text on the screen: that of an open editor, if there is one.
function acceptingShown(cell) {
  const editor = editorIn(cell);
  return editor?.value.trim() ? accepting(cell, editor.value.trim()) : accepting(cell);
}

function apply(decisions, options) {
  for (const { cell } of decisions) editorIn(cell)?.remove();
  judge(decisions, options);
}

function decide(decisionFor) {
  const editor = editorIn(current);
  if (editor && !editor.readOnly && !editor.value.trim() && decisionFor === acceptingShown) return editor.focus();
  tell(!editor && decisionFor === rejecting && current.matches(".attested") && !canBeJudged(current) ? REJECTING_ATTESTED : "");
  if (editor?.readOnly) editor.remove();
  else if (editor || (canBeJudged(current) && isShown(current))) apply([decisionFor(current)]);
  advance();
}

// A key for many cells passes over those that a colleague has judged, so that it starts no dispute unawares.
function decideMany(candidates, decisionFor) {
  const open = [...candidates].filter(isOpen);
  const unjudged = open.filter((cell) => reviewOf(cell).standing === "undecided");
  // The server knows of later verdicts than the page does. A second opinion is meant to be free to differ.
  apply(unjudged.map(decisionFor), { avoidsDisputes: !("blind" in grid.dataset) });
  const passed = open.length - unjudged.length;
  tell(passed ? `${passed} that a colleague judged ${passed > 1 ? "were" : "was"} left alone.` : "");
  select(current);
}

function choose(text) {
  if (text !== undefined && current.matches(".generated")) decide((cell) => choosing(cell, text));
}

function takeBack() {
  if (canBeJudged(current)) apply([takingBack(current)]);
  select(current);
}

function judgeAttested(decisionFor) {
  adopt(current);
  apply([decisionFor(current)]);
  select(current);
}

// An editor opens even where there is nothing to correct, or what is typed next would be taken for shortcuts.
function correct(cell = current, save = () => decide(acceptingShown)) {
  const holder = cell.closest(".cell"); // a translation stands within its sentence's cell
  if (editorIn(cell)) return editorIn(cell).focus();
  const editor = Object.assign(document.createElement("input"), { className: "editor", dir: "auto", maxLength: 2000 });
  editor.ariaLabel = "The corrected sentence; Enter saves, Escape cancels";
  if (cell.matches(".impossible")) {
    Object.assign(editor, { readOnly: true, placeholder: "Nothing to correct. Press Escape." });
  } else {
    adopt(cell);
    Object.assign(editor, { defaultValue: reviewOf(cell).draft.replaceAll("\n", " "), lang: languageOf(cell) });
  }
  editor.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    if (event.key === "Enter") save();
    if (event.key === "Escape") {
      editor.remove();
      select(holder);
    }
  });
  cell.insertBefore(editor, cell.querySelector(":scope > :is(details, .second)"));
  select(holder);
  editor.focus({ preventScroll: true });
  editor.setSelectionRange(editor.value.length, editor.value.length);
}

function withPair(act) {
  const pair = pairIn(current);
  if (!pair || !isCurrent(current) || !isShown(current)) return tell("This cell has no translation to judge yet.");
  tell("");
  act(pair);
}

function decidePair(pair, decisionFor) {
  const editor = editorIn(pair);
  if (decisionFor === acceptingShown && !editor?.value.trim() && (editor || pair.matches(".missing:not([data-verdict])"))) {
    return correct(pair, () => decidePair(pair, acceptingShown)); // there is nothing to accept until it is typed
  }
  apply([decisionFor(pair)]);
  select(current);
}

// Titles and empty places are passed over.
function neighbour(down, right) {
  let [row, place] = [current.parentElement.rowIndex, current.cellIndex];
  while (grid.rows[(row += down)] && (place += right) >= 0 && (down || place < grid.rows[row].cells.length)) {
    if (grid.rows[row].cells[place]?.matches(".cell")) return grid.rows[row].cells[place];
  }
}

const column = () => [...current.closest("tbody").rows].map((row) => row.cells[current.cellIndex]);
const ACTIONS = {
  accept: () => decide(acceptingShown),
  reject: () => decide(rejecting),
  "reject-attested": () => judgeAttested(rejecting),
  confirm: () => judgeAttested(accepting),
  choose: (button) => choose(JSON.parse(button.dataset.text)),
  undecided: takeBack,
  correct: () => correct(),
  "accept-pair": () => withPair((pair) => decidePair(pair, acceptingShown)),
  "reject-pair": () => withPair((pair) => decidePair(pair, rejecting)),
  "correct-pair": () => withPair((pair) => correct(pair, () => decidePair(pair, acceptingShown))),
  undo: () => select(undo()?.closest(".cell")),
  "accept-row": () => decideMany(current.parentElement.cells, acceptingShown),
  "reject-row": () => decideMany(current.parentElement.cells, rejecting),
  "accept-column": () => decideMany(column(), acceptingShown),
  "reject-column": () => decideMany(column(), rejecting),
  "accept-likely": () => decideMany(grid.querySelectorAll(".generated:not(.unlikely)"), acceptingShown),
  more: (button) => (button.ariaExpanded = button.ariaExpanded !== "true"),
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
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) return; // also an editor that has just closed
  const isInGrid = event.target.matches("#grid .cell");
  if (event.key in MOVES && (isInGrid || event.target === document.body)) {
    const [down, right] = current.hasAttribute("aria-selected") || isInGrid ? MOVES[event.key] : [0, 0];
    select(down || right ? neighbour(down, right) : current);
  } else if (event.key === "Enter" && isInGrid) {
    current.querySelector("a.text")?.click();
  } else {
    // On a keyboard for another script, the key in the Latin letter's place serves.
    const letter = /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace(/^(Key|Digit)/, "");
    const name = (event.shiftKey && /^[A-Z]$/.test(letter) ? "Shift+" : "") + letter;
    const control = document.querySelector(`:is(button, a)[data-key="${CSS.escape(name)}"]:not([inert] *)`);
    // A digit does not wait for the panel: the cell knows its own solutions, in the same order.
    const solution = panel && /^[1-9]$/.test(name) && canBeJudged(current) ? solutionsOf(current)[name - 1] : undefined;
    if (event.repeat || (!control && solution === undefined)) return;
    if (solution === undefined) control.click();
    else choose(solution);
  }
  event.preventDefault();
});

addEventListener("beforeunload", (event) => {
  const isTyped = (editor) => editor.value !== editor.defaultValue;
  if ([...grid.querySelectorAll(".editor")].some(isTyped)) event.preventDefault();
});
grid.addEventListener("saved", showPanel);
if (grid.dataset.second) {
  translate(grid);
  grid.addEventListener("saved", () => translate(grid));
}
if ("learns" in grid.dataset || "forms" in grid.dataset) {
  grid.addEventListener("saved", async () => {
    await ("forms" in grid.dataset ? renewGuesses(grid) : reorder(grid));
    all = [...grid.querySelectorAll(".cell")];
  });
}
grid.addEventListener("focusin", ({ target }) => {
  if (target.matches(".cell, .editor")) select(target.closest(".cell:not([aria-selected])"), false);
});
current.tabIndex = 0;
// The address gains what pins this table, so that a reload shows the same one.
if (grid.dataset.url) history.replaceState(null, "", grid.dataset.url + location.hash);
if (panel) select(location.hash && all.find((cell) => `#${keysOf(cell)}` === location.hash));
else select(grid.matches(".suggestions") ? current : (all.find(isOpen) ?? current));
