// The one task that is under way, and the one message on how the last one ended.

import { element } from "./dom.js";

const status = element("status", HTMLElement);
const complaint = element("error", HTMLElement);
const cancelButton = element("cancel", HTMLElement);
const result = element("result", HTMLElement);

let running = new AbortController();

/** @param {string} message replaces whatever was said before */
export function say(message) {
  status.textContent = message;
  for (const passing of document.querySelectorAll("#error, #markdown")) passing.toggleAttribute("hidden", true);
  for (const button of document.querySelectorAll(".copied")) button.classList.remove("copied");
}

/** @param {string} message */
export function complain(message) {
  say("");
  complaint.textContent = message;
  complaint.hidden = false;
  complaint.scrollIntoView({ block: "nearest" });
}

/** Ends the task under way, if there is one. */
export function stop() {
  running.abort();
  cancelButton.hidden = true;
  result.ariaBusy = "false";
}

/**
 * Runs a task in the place of the one under way.
 * @param {string} doing
 * @param {(signal: AbortSignal) => Promise<void>} task must show nothing once the signal has aborted
 * @param {(error: unknown) => void} failed
 */
export async function run(doing, task, failed) {
  stop();
  running = new AbortController();
  const { signal } = running;
  say(doing);
  cancelButton.hidden = false;
  result.ariaBusy = "true";
  try {
    await task(signal);
  } catch (error) {
    if (!signal.aborted) failed(error);
  }
  if (!signal.aborted) stop();
}

cancelButton.addEventListener("click", () => {
  stop();
  say("Cancelled.");
});
