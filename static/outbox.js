// Verdicts wait in the browser's storage until the server has them, so a failure or a reload loses none.
const KEY = `outbox:${document.body.dataset.root}:${document.body.dataset.account}`;
const RETRY_MS = 3000;
const alarm = document.getElementById("unsaved");
const discard = alarm.querySelector("[data-outbox=discard]");
let retry;

// Emits "saved" with a batch and its standings, and "failed".
export const outbox = new EventTarget();
export const waiting = () => JSON.parse(localStorage.getItem(KEY)) ?? [];
const store = (batches) => localStorage.setItem(KEY, JSON.stringify(batches));

export function send(corpus, verdicts) {
  store([...waiting(), { id: `${Date.now()}-${Math.random()}`, corpus, verdicts }]);
  flush();
}

// One sender at a time, even across tabs, keeps the verdicts in order.
let turn = Promise.resolve();
export function flush() {
  turn = turn.then(() => (navigator.locks ? navigator.locks.request(KEY, sendAll) : sendAll()));
  return turn;
}

async function sendAll() {
  clearTimeout(retry);
  for (let batch; ([batch] = waiting()), batch; ) {
    let response, answer;
    try {
      response = await fetch(`${document.body.dataset.root}api/verdicts/batch`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...batch, account: document.body.dataset.account }),
      });
      answer = await response.json();
    } catch {
      return fail("The server does not answer.", false);
    }
    if (response.status === 401) return fail(`Reload the page and log in as ${document.body.dataset.account}.`, false);
    if (!response.ok) return fail(answer.detail, response.status < 500);
    store(waiting().filter(({ id }) => id !== batch.id));
    outbox.dispatchEvent(new CustomEvent("saved", { detail: { batch, standings: answer.standings } }));
  }
  alarm.hidden = true;
}

function fail(reason, isRefusal) {
  const count = waiting().flatMap((batch) => batch.verdicts).length;
  const what = count === 1 ? "1 verdict is" : `${count} verdicts are`;
  alarm.firstElementChild.textContent = `${what} not saved yet, and kept in this browser. ${reason}`;
  alarm.hidden = false;
  discard.hidden = !isRefusal;
  if (!isRefusal) retry = setTimeout(flush, RETRY_MS);
  outbox.dispatchEvent(new Event("failed"));
}

alarm.querySelector("[data-outbox=retry]").addEventListener("click", flush);
discard.addEventListener("click", () => {
  store(waiting().slice(1));
  location.reload();
});
