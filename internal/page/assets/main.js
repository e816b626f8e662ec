// The paste page: sends the input to the server, and shows its answer or what went wrong.

import * as api from "./api.js";
import * as arrivals from "./arrivals.js";
import { element, readReport, reason } from "./dom.js";
import { InputError, upload } from "./files.js";
import * as input from "./input.js";
import * as login from "./login.js";
import * as status from "./status.js";

/** @typedef {import("./files.js").Upload} Upload */

const form = element("paste", HTMLFormElement);
const result = element("result", HTMLElement);
const copyButton = element("copy", HTMLButtonElement);
const markdownBox = element("markdown", HTMLTextAreaElement);

function analyse() {
  if (input.isEmpty(input.current())) {
    return status.complain("There is nothing to analyse: the input is empty. Paste a stack trace, or drop a file.");
  }
  /** @param {AbortSignal} signal */
  const task = async (signal) => {
    const sent = await upload(input.current());
    const { view, findings } = readReport(await api.analyze(sent, { format: "html" }, signal));
    result.replaceChildren(view);
    offerTickets(sent, findings);
    status.say(findings === 1 ? "1 finding." : `${findings || "No"} findings.`);
  };
  status.run("Analysing…", task, failed);
}

/** Takes the result away, so that nobody reads it as the answer to another input. */
function forget() {
  status.stop();
  status.say("");
  result.replaceChildren();
  copyButton.hidden = true;
  copyButton.onclick = null;
}

/**
 * @param {Upload} sent
 * @param {number} findings
 */
function offerTickets(sent, findings) {
  copyButton.hidden = findings === 0;
  copyButton.textContent = findings > 1 ? "Copy all as Markdown" : "Copy as Markdown";
  copyButton.onclick = () => copy(sent, {}, copyButton);
  if (findings < 2) return;
  for (const card of result.querySelectorAll(".finding")) {
    const button = Object.assign(document.createElement("button"), { className: "copy", textContent: "Copy as Markdown" });
    button.onclick = () => copy(sent, { fingerprint: card.getAttribute("data-fingerprint") ?? "" }, button);
    card.querySelector(".context")?.append(button);
  }
}

/**
 * @param {Upload} sent
 * @param {{fingerprint?: string}} only
 * @param {HTMLElement} button
 */
function copy(sent, only, button) {
  /** @param {AbortSignal} signal */
  const task = async (signal) => {
    markdownBox.value = await api.analyze(sent, { format: "markdown", ...only }, signal);
    try {
      await navigator.clipboard.writeText(markdownBox.value);
      status.say("Copied as Markdown.");
      button.classList.add("copied");
    } catch {
      // Browsers keep the clipboard from a plain HTTP page that is not on loopback.
      status.say("The browser keeps the clipboard from this page. Copy the selected text.");
      markdownBox.hidden = false;
      markdownBox.focus();
      markdownBox.select();
    }
  };
  status.run("Copying…", task, failed);
}

/** @param {unknown} error */
function failed(error) {
  if (api.needsToken(error)) {
    login.ask(status.complain);
    if (!login.given) status.complain("The server needs its token first.");
  } else if (error instanceof InputError) {
    status.complain(error.message);
  } else if (error instanceof api.Refusal) {
    const busy = error.status === 429 || error.status === 503;
    status.complain(`The server ${busy ? "is busy" : "refused the input"}: ${error.message}. Your input is still here.`);
  } else {
    status.complain(`The request failed (${reason(error)}). Is whyloop serve still running? Your input is still here.`);
  }
}

/** Asks before the user types: a token must not end up in the box for the trace. */
async function checkToken() {
  try {
    await api.request("v1/bugs?limit=1");
    if (login.given) input.box.focus();
  } catch (error) {
    if (api.needsToken(error)) login.ask(status.complain);
  }
}

/** @param {MouseEvent} event */
function tryExample({ target }) {
  if (!(target instanceof HTMLButtonElement)) return;
  /** @param {AbortSignal} signal */
  const task = async (signal) => {
    input.replace({ text: await api.example(target.value, signal) });
  };
  status.run("Loading the example…", task, failed);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  analyse();
});
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  analyse();
});
login.watch(() => {
  status.say("");
  if (input.isEmpty(input.current())) checkToken();
  else analyse();
});
element("examples", HTMLElement).addEventListener("click", tryExample);
input.changes.addEventListener("edit", forget);
input.changes.addEventListener("replace", () => {
  forget();
  if (!input.isEmpty(input.current())) analyse();
});
arrivals.watch(failed);
checkToken();
