// The filters of the list, which live in the page's address so that a view can be shared.

import { element } from "./dom.js";

export const pageSize = 50;

const form = element("filters", HTMLFormElement);
/** @type {Record<string, string>} */
const defaults = { q: "", service: "", status: "open", since: "", sort: "newest", offset: "0" };

/** @param {string} name */
export function get(name) {
  return new URLSearchParams(location.search).get(name) ?? defaults[name];
}

/** @returns {URLSearchParams} the filters as the API takes them */
export function query() {
  const all = new URLSearchParams(Object.keys(defaults).map((name) => [name, get(name)]));
  if (get("status") === "all") all.delete("status");
  all.set("limit", String(pageSize));
  return all;
}

/** @returns {boolean} whether anything but the status narrows the list */
export const narrowed = () => ["q", "service", "since"].some(get);

/**
 * @param {Record<string, string>} changes
 * @param {boolean} typing a key press is no step of the browser's history
 */
function set(changes, typing) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries({ offset: "0", ...changes })) {
    if (value === defaults[name]) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history[typing ? "replaceState" : "pushState"](null, "", address);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function ensureOption(select, value) {
  if (![...select.options].some((option) => option.value === value)) select.add(new Option(value, value));
}

/** @param {string[]} services */
export function offerServices(services) {
  const select = /** @type {HTMLSelectElement} */ (form.elements.namedItem("service"));
  for (const service of services) ensureOption(select, service);
}

function showAddress() {
  for (const field of form.elements) {
    if (field instanceof HTMLSelectElement) ensureOption(field, get(field.name));
    if (field instanceof HTMLSelectElement || field instanceof HTMLInputElement) field.value = get(field.name);
  }
}

/** @param {() => void} changed */
export function watch(changed) {
  showAddress();
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
    set({ [target.name]: target.value }, target instanceof HTMLInputElement);
    changed();
  });
  for (const [id, step] of Object.entries({ previous: -pageSize, next: pageSize })) {
    element(id, HTMLButtonElement).addEventListener("click", () => {
      set({ offset: String(Math.max(0, Number(get("offset")) + step)) }, false);
      changed();
    });
  }
  addEventListener("popstate", () => {
    showAddress();
    changed();
  });
}
