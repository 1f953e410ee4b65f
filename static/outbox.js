// Verdicts wait in the browser's storage until the server has them, so a failure or a reload loses none.
// Each batch has a key of its own, so that tabs never overwrite each other's. The server stores a batch only once.
const { root, account } = document.body.dataset;
const PREFIX = `verdicts:${JSON.stringify([root, account])}:`;
const RETRY_MS = 3000;
const alarm = document.getElementById("unsaved");
const otherTabs = new BroadcastChannel(PREFIX);
const unstored = new Map(); // batches for which the storage had no room
let retry;

// Emits "saved" with a batch and the notices that came back, and "failed".
export const outbox = new EventTarget();
const emit = (name, detail) => outbox.dispatchEvent(new CustomEvent(name, { detail }));

const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

// Oldest first. Those that the server has refused are kept apart, so that they hold up no others.
function stored() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const batches = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return [...batches, ...unstored.values()].sort((one, other) => one.given - other.given);
}
export const waiting = () => stored().filter((batch) => !batch.refusal);
const refused = () => stored().filter((batch) => batch.refusal);

function store(batch) {
  forget(batch);
  try {
    localStorage.setItem(PREFIX + batch.id, JSON.stringify(batch));
  } catch {
    unstored.set(batch.id, batch);
  }
}

function forget(batch) {
  localStorage.removeItem(PREFIX + batch.id);
  unstored.delete(batch.id);
}

// The page before this one may have saved a batch while this one was on its way, too late for it to show.
export const wasSavedMeanwhile = () => Number(localStorage.lastSaved) >= performance.timeOrigin;

function noteSaving() {
  try {
    localStorage.lastSaved = Date.now();
  } catch {
    // The storage is full.
  }
}

function sender() {
  try {
    return (localStorage.sender ??= newId());
  } catch {
    return null;
  }
}

// Returns the batch's id.
export function send(batch) {
  const given = Math.max(Date.now(), (stored().at(-1)?.given ?? 0) + 1);
  const id = newId();
  store({ ...batch, id, given });
  flush();
  return id;
}

export function post(path, body) {
  return fetch(root + path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

let turn = Promise.resolve();
export function flush() {
  return (turn = turn.then(sendAll));
}

async function sendAll() {
  clearTimeout(retry);
  for (let batch; (batch = waiting()[0]); ) {
    const { corpus, identity, verdicts, undo, id, avoids_disputes } = batch;
    const age = Math.max(0, Date.now() - batch.given) / 1000;
    let response, answer;
    try {
      response = await post("api/verdicts/batch", { corpus, identity, verdicts, undo, id, avoids_disputes, age, account, sender: sender() });
      answer = await response.json();
    } catch {
      return tryLater("The server does not answer.");
    }
    if (response.status === 401) return tryLater(`Reload the page and log in as ${account || "yourself"}.`);
    if (response.status >= 500 || response.status === 429) return tryLater(answer.detail);
    if (response.ok) {
      forget(batch);
      noteSaving();
      const saved = { batch, notices: answer.standings.map(({ notice }) => notice).filter(Boolean) };
      emit("saved", saved);
      otherTabs.postMessage(saved);
    } else {
      store({ ...batch, refusal: answer.detail });
      emit("failed");
    }
  }
  report();
}

function tryLater(reason) {
  retry = setTimeout(flush, RETRY_MS);
  report(reason);
  emit("failed");
}

function report(reason) {
  const batches = reason ? waiting() : refused();
  const count = batches.reduce((sum, batch) => sum + (batch.verdicts.length || 1), 0);
  const what = count === 1 ? "1 verdict is" : `${count} verdicts are`;
  alarm.firstElementChild.textContent = `${what} not saved yet, and kept in this browser. ${reason ?? batches[0]?.refusal}`;
  alarm.querySelector("[data-outbox=discard]").hidden = Boolean(reason);
  alarm.hidden = !count;
}

alarm.querySelector("[data-outbox=retry]").addEventListener("click", () => {
  for (const batch of refused()) store({ ...batch, refusal: null });
  flush();
});
alarm.querySelector("[data-outbox=discard]").addEventListener("click", () => {
  refused().forEach(forget);
  report();
});
otherTabs.addEventListener("message", ({ data }) => {
  forget(data.batch);
  emit("saved", data);
  if (!waiting().length) report();
});
addEventListener("online", flush);
addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

// Release 0.2 kept all its batches under one key. The start of each one's id is its time.
const earlierKey = `outbox:${root}:${account}`;
for (const batch of JSON.parse(localStorage.getItem(earlierKey)) ?? []) store({ ...batch, given: parseInt(batch.id) });
localStorage.removeItem(earlierKey);
