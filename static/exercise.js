// Checks each answer of an exercise, and keeps the score.
const table = document.getElementById("exercise");
const panel = document.getElementById("panel");
const blanks = [...table.querySelectorAll("textarea")];
const checked = new Map(); // what each blank held when it was last checked

const keyOf = ({ dataset }) => `answer ${table.dataset.check} ${dataset.row}.${dataset.column}`;

async function check(blank) {
  const answer = blank.value;
  checked.set(blank, answer);
  const query = new URLSearchParams({ ...blank.dataset, answer });
  const headers = { "HX-Request-Type": "partial" };
  const html = await fetch(`${table.dataset.check}&${query}`, { headers }).then((response) => response.text()).catch(() => null);
  if (blank.value !== answer) return;
  panel.innerHTML = html ?? "The server does not answer.";
  const { mark, answer: right } = panel.querySelector("[data-mark]")?.dataset ?? {};
  if (!mark) return checked.delete(blank);
  sessionStorage.setItem(keyOf(blank), answer);
  blank.parentElement.dataset.mark = mark;
  blank.ariaInvalid = right === undefined;
  if (right !== undefined) Object.assign(blank, { value: right, readOnly: true });
  const count = table.querySelectorAll("[data-mark=right]").length;
  document.getElementById("score").textContent = `${count} of ${blanks.length} right`;
  if (right !== undefined && document.activeElement === blank) nextAfter(blank)?.focus();
}

function nextAfter(blank) {
  const place = blanks.indexOf(blank);
  return [...blanks.slice(place + 1), ...blanks.slice(0, place)].find((each) => !each.readOnly);
}

table.addEventListener("keydown", (event) => {
  // Safari marks the key that ends a composition only by this code.
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || !blanks.includes(event.target)) return;
  event.preventDefault();
  if (event.target.readOnly) nextAfter(event.target)?.focus();
  else if (!event.repeat) check(event.target);
});
table.addEventListener("focusout", ({ target }) => {
  if (blanks.includes(target) && !target.readOnly && target.value.trim() && checked.get(target) !== target.value) check(target);
});
// Answers outlast a reload, and a visit to another page.
document.getElementById("again")?.addEventListener("click", () => {
  for (const blank of blanks) sessionStorage.removeItem(keyOf(blank));
  location.reload();
});
document.querySelector("[data-submits]")?.addEventListener("click", (event) => {
  event.preventDefault();
  document.getElementById(event.target.dataset.submits).requestSubmit();
});
for (const blank of blanks.filter((each) => keyOf(each) in sessionStorage)) {
  blank.value = sessionStorage.getItem(keyOf(blank));
  await check(blank);
}
