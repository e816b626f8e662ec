// The findings page: the list at /findings, and one bug at /findings/ID.

import * as api from "./api.js";
import { element, readReport, reason } from "./dom.js";
import * as filters from "./filters.js";
import * as list from "./list.js";
import * as login from "./login.js";
import * as pipeline from "./pipeline.js";
import { keysOf, setText } from "./rows.js";
import * as wording from "./wording.js";

const pauseMilliseconds = 3000;
/** A server that hangs must not pass for one with no news. */
const patienceMilliseconds = 5000;

/** The bug whose page this is, or "" on the list. */
const bugID = location.pathname.slice(new URL("findings/", api.root).pathname.length);

const freshness = element("freshness", HTMLElement);
const complaint = element("error", HTMLElement);
const diagnosis = element("diagnosis", HTMLElement);

let running = new AbortController();
let timer = 0;
/** The server's time when it last answered. */
let updated = "";
/** Whether the reader has asked for a view that is not shown yet. */
let asked = true;

/** Refreshes the page now and then, until the server asks for a token. */
async function refresh() {
  clearTimeout(timer);
  running.abort();
  const superseded = (running = new AbortController()).signal;
  try {
    if (!document.hidden || asked) await load(AbortSignal.any([superseded, AbortSignal.timeout(patienceMilliseconds)]));
  } catch (error) {
    if (superseded.aborted) return;
    if (api.needsToken(error)) return askForToken();
    if (error instanceof api.Refusal && (error.status === 400 || error.status === 404)) return complain(`The server says: ${error.message}.`);
    const why = error instanceof DOMException && error.name === "TimeoutError" ? "the server does not answer" : reason(error);
    freshness.className = "stale";
    setText(freshness, `Not up to date${updated && ` since ${updated.slice(11, 19)} UTC`}: ${why}. Trying again.`);
  }
  timer = setTimeout(refresh, pauseMilliseconds);
}

function refreshAsAsked() {
  asked = true;
  complaint.hidden = true;
  refresh();
}

/** @param {AbortSignal} signal */
async function load(signal) {
  const query = bugID ? new URLSearchParams({ id: bugID, sort: "count", limit: "500" }) : filters.query();
  /** @type {list.List} */
  const answer = JSON.parse(await api.request(`v1/bugs?${query}`, { signal }));
  element("content", HTMLElement).hidden = false;
  pipeline.show(answer);
  list.show(answer, asked);
  if (bugID) {
    await showBug(answer, signal);
  } else {
    filters.offerServices(answer.services);
    list.showRange(answer);
  }
  asked = false;
  updated = answer.now;
  freshness.className = "";
  setText(freshness, "Updated live.");
}

/**
 * The diagnosis is fetched once, so that what the reader has opened in it stays open.
 * @param {list.List} answer
 * @param {AbortSignal} signal
 */
async function showBug(answer, signal) {
  list.showServices(answer);
  setText(element("empty", HTMLElement), "The server has no such bug. It may have been restarted without a store, or the bug was last seen long ago.");
  if (answer.bugs.length === 0 || diagnosis.hasChildNodes()) return;
  document.title = `${answer.bugs[0].summary} · whyloop`;
  const path = `v1/findings/${bugID}`;
  const [html, json] = await Promise.all([api.request(`${path}?format=html`, { signal }), api.request(path, { signal })]);
  diagnosis.replaceChildren(readReport(html).view);
  const sample = String(JSON.parse(json).sample);
  element("sample-text", HTMLElement).textContent = sample;
  element("sample", HTMLElement).hidden = sample === "";
}

/**
 * @param {MouseEvent} event on a row's button
 * @param {(key: string) => {id: string, service?: string}} scopeOf
 */
async function changeStatus({ target }, scopeOf) {
  if (!(target instanceof HTMLButtonElement)) return;
  const { id, service } = scopeOf(target.closest("tr")?.dataset.key ?? "");
  const [fingerprint, site = ""] = id.split(".");
  const body = JSON.stringify({ status: target.value, site, service });
  try {
    const signal = AbortSignal.timeout(2 * patienceMilliseconds);
    const answer = JSON.parse(await api.request(`v1/findings/${fingerprint}/status`, { method: "POST", body, signal }));
    if (!bugID) list.update(answer.bugs, updated);
    complaint.hidden = true;
  } catch (error) {
    if (api.needsToken(error)) return askForToken();
    complain(`The status may not have changed: ${reason(error)}.`);
  }
  refresh();
}

/** @param {string} message */
function complain(message) {
  complaint.textContent = message;
  complaint.hidden = false;
}

function askForToken() {
  login.ask(complain);
  setText(freshness, updated && `Not up to date since ${wording.instant(updated, "utc")}.`);
}

login.watch(refreshAsAsked);
// A row shows only the service that the list is filtered by, so its buttons reach no other.
list.rows.addEventListener("click", (event) => changeStatus(event, (id) => ({ id, service: (!bugID && filters.get("service")) || undefined })));
list.serviceRows.addEventListener("click", (event) => changeStatus(event, (service) => ({ id: keysOf(list.rows)[0], service })));
element("reorder", HTMLElement).addEventListener("click", refreshAsAsked);
document.addEventListener("visibilitychange", refresh);
for (const id of bugID ? ["filters", "total", "previous", "next"] : []) element(id, HTMLElement).hidden = true;
document.body.classList.toggle("one-bug", bugID !== "");
if (!bugID) filters.watch(refreshAsAsked);
refresh();
