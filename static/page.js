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

// What is hidden on the page is left out of what is made from it.
function leaveOutUnlikely(isHidden) {
  for (const link of document.querySelectorAll("a[data-less-unlikely]")) {
    const address = new URL(link.href);
    if (isHidden) address.searchParams.set("hide_unlikely", "true");
    else address.searchParams.delete("hide_unlikely");
    link.href = address;
  }
}

for (const control of document.querySelectorAll("[data-preference]")) {
  const name = control.dataset.preference;
  const property = control.type === "checkbox" ? "checked" : "value";
  control[property] = JSON.parse(localStorage.getItem(name)) ?? control[property];
  const apply = () => {
    document.body.dataset[name] = control[property];
    localStorage.setItem(name, JSON.stringify(control[property]));
    if (name === "hideUnlikely") leaveOutUnlikely(control.checked);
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

// The start page's address follows its menus, so that Back shows a corpus with its own languages.
const start = document.getElementById("start");
if (start) {
  const remember = () => history.replaceState(null, "", `?${new URLSearchParams([...new FormData(start)].filter(([name, value]) => value && name !== "seed"))}`);
  start.addEventListener("change", ({ target }) => target.name !== "corpus" && remember());
  document.getElementById("language").addEventListener("htmx:after:settle", remember);
}

const ownAddress = document.querySelector("[data-own-address]")?.dataset.ownAddress;
if (ownAddress) history.replaceState(null, "", ownAddress);

// A download leaves the page where it is.
let isDownloading = false;
document.addEventListener("click", ({ target }) => (isDownloading = Boolean(target.closest("a[href*='/export?']"))));
addEventListener("beforeunload", () => isDownloading || document.querySelector(".editor") || document.body.classList.add("leaving"));
addEventListener("pageshow", (event) => {
  document.body.classList.remove("leaving");
  // A menu that led away from this page must show this page's choice again.
  if (event.persisted) for (const each of document.querySelectorAll("[data-submit-on-change]")) (each.form ?? each).reset();
  if (event.persisted && document.querySelector("#grid, [data-live], #question")) location.reload();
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
