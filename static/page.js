// What every page does: the reviewer's name, preferences, small form habits, and unsent verdicts.
import "./notices.js";
import { flush, outbox } from "./outbox.js";

const reviewer = document.getElementById("reviewer");
reviewer?.addEventListener("input", () => {
  const name = encodeURIComponent(reviewer.value.toWellFormed().trim());
  document.cookie = `reviewer=${name}; path=${document.body.dataset.root}; max-age=31536000; samesite=lax`;
});
// These pages show one reviewer's verdicts.
reviewer?.addEventListener("change", () => document.querySelector("#grid, [data-live]") && location.reload());

for (const control of document.querySelectorAll("[data-preference]")) {
  const name = control.dataset.preference;
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = JSON.parse(localStorage.getItem(name)) ?? control[property];
  const apply = () => {
    document.body.dataset[name] = control[property];
    localStorage.setItem(name, JSON.stringify(control[property]));
  };
  control.addEventListener("input", apply);
  apply();
}

document.addEventListener("change", ({ target }) => target.closest("[data-submit-on-change]") && target.form.requestSubmit());
// The format decides which columns a file has, so its preview starts afresh.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-resets-roles]")) return;
  const choices = new URLSearchParams(new FormData(target.form));
  choices.delete("roles");
  location.search = choices;
});
// A file input has no place in the address that a search form makes.
document.addEventListener("formdata", ({ formData }) => formData.get("file")?.name === "" && formData.delete("file"));
document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// A finished job's page gives way to what it made, and leaves no stop for Back.
document.addEventListener("htmx:after:swap", () => {
  const link = document.querySelector("a[data-onward]");
  if (link) location.replace(link.href);
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

addEventListener("beforeunload", () => document.querySelector(".editor") || document.body.classList.add("leaving"));
addEventListener("pageshow", (event) => {
  document.body.classList.remove("leaving");
  if (event.persisted && document.querySelector("#grid, [data-live]")) location.reload();
});

// A list of verdicts catches up when some that were waiting are saved.
let liveTimer;
outbox.addEventListener("saved", () => {
  clearTimeout(liveTimer);
  liveTimer = setTimeout(async () => {
    const live = document.querySelector("[data-live]");
    const response = live && !live.querySelector("input:focus") && (await fetch(location.href).catch(() => null));
    if (!response?.ok) return;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    live.replaceChildren(...(page.querySelector("[data-live]") ?? live).childNodes);
  }, 100);
});

flush();
