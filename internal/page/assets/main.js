// The paste page: sends the input to the server, and shows its answer or what went wrong.

import * as api from "./api.js";
import { element, readReport, reason } from "./dom.js";
import * as input from "./input.js";

/** The server's limit. It may hang up on a longer body, and the browser then hides its reason. */
const largestInput = 64 << 20;

const form = element("paste", HTMLFormElement);
const login = element("login", HTMLFormElement);
const tokenField = element("token", HTMLInputElement);
const result = element("result", HTMLElement);
const status = element("status", HTMLElement);
const complaint = element("error", HTMLElement);
const copyButton = element("copy", HTMLButtonElement);
const markdownBox = element("markdown", HTMLTextAreaElement);

/** @type {Blob | null} the input of the result on show, whatever the box holds by now */
let analysed = null;
let running = new AbortController();
let gaveToken = false;

async function analyse() {
  running.abort();
  const { signal } = (running = new AbortController());
  const body = input.current();
  if (!body) return fail("There is nothing to analyse: the input is empty. Paste a stack trace, or drop a file.");
  if (body.size > largestInput) {
    return fail(
      `The input is ${input.size(body.size)}, and the server takes at most 64 MiB. ` +
        "The command line has no such limit: whyloop FILE.",
    );
  }
  status.textContent = "Analysing…";
  result.ariaBusy = "true";
  try {
    const { view, findings } = readReport(await api.analyze(body, "html", signal));
    show(view, findings > 0 ? body : null);
    status.textContent = findings === 1 ? "1 finding." : `${findings || "No"} findings.`;
  } catch (error) {
    if (signal.aborted) return;
    fail(explain(error));
    if (api.needsToken(error)) tokenField.focus();
  }
}

/**
 * @param {HTMLElement | null} view
 * @param {Blob | null} source what to make Markdown of, where that is worth a ticket
 */
function show(view, source) {
  analysed = source;
  result.replaceChildren(...(view ? [view] : []));
  result.ariaBusy = "false";
  status.textContent = "";
  copyButton.hidden = source === null;
  complaint.hidden = markdownBox.hidden = true;
}

/**
 * Takes the last result away, so that nobody reads it as the answer to this input.
 * @param {string} message
 */
function fail(message) {
  show(null, null);
  complain(message);
}

/** @param {string} message */
function complain(message) {
  complaint.textContent = message;
  complaint.hidden = false;
}

/**
 * @param {unknown} error
 * @returns {string}
 */
function explain(error) {
  if (api.needsToken(error)) {
    askForToken();
    return gaveToken ? "The server did not accept that token." : "The server needs its token first.";
  }
  if (!(error instanceof api.Refusal)) {
    return `The request failed (${reason(error)}). Is whyloop serve still running? Your input is still here.`;
  }
  const busy = error.status === 429 || error.status === 503;
  return `The server ${busy ? "is busy" : "refused the input"}: ${error.message}. Your input is still here.`;
}

function askForToken() {
  login.hidden = false;
  if (gaveToken) complain("The server did not accept that token.");
}

/** Asks before the user types: a token must not end up in the box for the trace. */
async function checkToken() {
  try {
    await api.request("v1/bugs?limit=1");
    if (gaveToken) element("trace", HTMLElement).focus();
  } catch (error) {
    if (!api.needsToken(error)) return;
    askForToken();
    tokenField.focus();
  }
}

async function copyMarkdown() {
  if (!analysed) return;
  try {
    markdownBox.value = await api.analyze(analysed, "markdown");
  } catch (error) {
    return complain(explain(error));
  }
  try {
    await navigator.clipboard.writeText(markdownBox.value);
    status.textContent = "Copied as Markdown.";
  } catch {
    // Browsers keep the clipboard from a plain HTTP page that is not on loopback.
    markdownBox.hidden = false;
    markdownBox.focus();
    markdownBox.select();
    status.textContent = "The browser keeps the clipboard from this page. Copy the selected text.";
  }
}

/** @param {MouseEvent} event */
async function tryExample(event) {
  if (!(event.target instanceof HTMLButtonElement)) return;
  try {
    input.setText(await api.example(event.target.value));
  } catch (error) {
    return complain(explain(error));
  }
  await analyse();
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
login.addEventListener("submit", (event) => {
  event.preventDefault();
  api.useToken(tokenField.value.trim());
  gaveToken = true;
  login.reset();
  login.hidden = complaint.hidden = true;
  if (input.current()) analyse();
  else checkToken();
});
copyButton.addEventListener("click", copyMarkdown);
element("examples", HTMLElement).addEventListener("click", tryExample);
input.watch(analyse);
checkToken();
