// The live list of what the server has found in the logs that it was sent.

import * as api from "./api.js";
import { element, readReport, reason } from "./dom.js";

const pauseMilliseconds = 3000;

const list = element("seen-findings", HTMLElement);
const status = element("seen-status", HTMLElement);

let shown = "";
let timer = 0;

/**
 * Refreshes the list now and then, until the server asks for a token.
 * @param {() => void} askForToken
 */
export async function follow(askForToken) {
  try {
    if (!document.hidden) show(await api.findings());
  } catch (error) {
    if (api.needsToken(error)) {
      status.textContent = "Shown once you give the token.";
      askForToken();
      return;
    }
    status.textContent = `Not up to date (${reason(error)}). Trying again.`;
  }
  clearTimeout(timer);
  timer = setTimeout(() => follow(askForToken), pauseMilliseconds);
}

/** @param {string} html */
function show(html) {
  if (html !== shown && !isSelecting()) {
    const { view, findings } = readReport(html, "seen-");
    if (findings > 0) replace(view);
    else list.replaceChildren();
    shown = html;
  }
  status.textContent = list.hasChildNodes()
    ? "Updated live."
    : "Nothing yet. What is found in logs sent to /v1/logs or /v1/ingest appears here.";
}

/** @returns {boolean} whether an update would take away text that the reader is about to copy */
function isSelecting() {
  const selection = getSelection();
  return selection !== null && !selection.isCollapsed && list.contains(selection.anchorNode);
}

/**
 * Keeps what the reader has opened, and the keyboard's place.
 * @param {HTMLElement} view
 */
function replace(view) {
  const opened = new Set(Array.from(list.querySelectorAll("details[open]"), (details) => details.id));
  const focused = list.querySelector("summary:focus")?.parentElement?.id;
  list.replaceChildren(view);
  for (const details of view.querySelectorAll("details")) {
    details.open = opened.has(details.id);
    if (details.id === focused) details.querySelector("summary")?.focus({ preventScroll: true });
  }
}
