// What every page does: the reviewer's name, preferences, small form habits, and unsent verdicts.
import { flush } from "./outbox.js";

const reviewer = document.getElementById("reviewer");
reviewer?.addEventListener("input", () => {
  const name = encodeURIComponent(reviewer.value.toWellFormed().trim());
  document.cookie = `reviewer=${name}; path=${document.body.dataset.root}; max-age=31536000; samesite=lax`;
});
// A page of cells shows one reviewer's verdicts.
reviewer?.addEventListener("change", () => document.getElementById("grid") && location.reload());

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
  if (event.persisted && document.getElementById("grid")) location.reload();
});

flush();
