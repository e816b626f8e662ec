// What the server has received, so that a healthy pipeline does not look like a dead one.

import { element } from "./dom.js";
import { setText } from "./rows.js";
import * as wording from "./wording.js";

/**
 * @typedef {{service: string, records: number, last: string}} Receipt
 * @typedef {{durable: boolean, failure: string, traces: number, received: Receipt[],
 *   warnings: {input: string, message: string}[], now: string}} Pipeline
 */

const receipts = element("receipts", HTMLElement);
const failure = element("failure", HTMLElement);

/** @param {Pipeline} state */
export function show(state) {
  setText(element("received", HTMLElement), summary(state));
  setText(element("storage", HTMLElement), state.durable ? "" : "Held in memory: a restart forgets it all. Start the server with --store FILE to keep it.");
  failure.hidden = !state.failure;
  setText(failure, `The server is refusing logs: ${state.failure}.`);

  const lines = [
    ...state.warnings.map((w) => `Warning, ${w.input}: ${w.message}`),
    ...state.received.map((r) => `${wording.service(r.service)}: ${wording.count(r.records, "record")}, the last ${wording.age(r.last, state.now)}`),
  ];
  while (receipts.children.length > lines.length) receipts.lastElementChild?.remove();
  lines.forEach((line, i) => setText(receipts.children[i] ?? receipts.appendChild(document.createElement("li")), line));
}

/** @param {Pipeline} state */
function summary({ received, traces, warnings, now }) {
  if (received.length === 0) return "Nothing has been received yet at /v1/logs, /v1/traces or /v1/ingest.";
  const records = received.reduce((sum, r) => sum + r.records, 0);
  const last = received.reduce((a, b) => (Date.parse(a.last) > Date.parse(b.last) ? a : b)).last;
  const named = received.filter((r) => r.service).length;
  return `Received ${wording.count(records, "record")}${named ? ` from ${wording.count(named, "service")}` : ""}, ` +
    `with ${wording.count(traces, "stack trace")}; the last ${wording.age(last, now)}.` +
    (warnings.length ? ` ${wording.count(warnings.length, "warning")}.` : "");
}
