// Finding the page's elements, and placing the server's reports among them.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * Takes the report out of a document that the server rendered.
 * @param {string} html
 * @returns {{view: HTMLElement, findings: number}}
 */
export function readReport(html) {
  const view = new DOMParser().parseFromString(html, "text/html").querySelector(".report");
  if (!(view instanceof HTMLElement)) throw new Error("its answer is not a report");
  return { view, findings: Number(view.dataset.findings) };
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function reason(error) {
  return error instanceof Error ? error.message : String(error);
}
