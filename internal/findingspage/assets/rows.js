// The rows of the findings page. They are updated in place, so that a selection or the focus stays.

import { root } from "./api.js";
import { element } from "./dom.js";
import * as wording from "./wording.js";

/**
 * @typedef {"open" | "muted" | "resolved"} Status
 * @typedef {{status: Status, regressed: boolean, count: number, first: string, last: string, clock: wording.Clock}} Totals
 * @typedef {Totals & {name: string}} Service
 * @typedef {Totals & {id: string, fingerprint: string, site: string, kind: string, cause: string, summary: string,
 *   frame: string, ignored: boolean, services: Service[], hourly: number[], daily: number[]}} Bug
 */

const mostServices = 10;
const day = 86_400_000;

/**
 * @param {Element} parent
 * @param {string} selector
 * @returns {Element}
 */
function part(parent, selector) {
  const found = parent.querySelector(selector);
  if (!found) throw new Error(`a row has no ${selector}`);
  return found;
}

/**
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * @param {HTMLTableSectionElement} body
 * @param {string} key
 * @returns {HTMLTableRowElement | undefined}
 */
export function rowOf(body, key) {
  return [...body.rows].find((row) => row.dataset.key === key);
}

/**
 * Gives a table a row for each key, in their order, and keeps those that it has.
 * @param {HTMLTableSectionElement} body
 * @param {string[]} keys
 * @param {string} template
 */
export function arrange(body, keys, template) {
  if (keysOf(body).join("\n") === keys.join("\n") && body.rows.length === keys.length) return;
  const blank = element(template, HTMLTemplateElement).content.firstElementChild;
  body.replaceChildren(...keys.map((key) => {
    const row = rowOf(body, key) ?? /** @type {HTMLElement} */ (blank?.cloneNode(true));
    row.dataset.key = key;
    return row;
  }));
}

/** @param {HTMLTableSectionElement} body */
export const keysOf = (body) => [...body.rows].map((row) => row.dataset.key ?? "");

/**
 * @param {HTMLElement} row
 * @param {Bug} bug
 * @param {"hourly" | "daily"} trend
 * @param {string} now
 */
export function fillBug(row, bug, trend, now) {
  const link = part(row, ".summary");
  link.setAttribute("href", new URL(`findings/${bug.id}`, root).pathname);
  setText(link, bug.summary);
  setText(part(row, ".kind"), bug.kind);
  part(row, ".kind").className = `kind ${bug.kind}`;
  setText(part(row, ".cause"), bug.cause);
  const isNew = bug.status === "open" && Date.parse(now) - Date.parse(bug.first) < day;
  setText(part(row, ".badge"), bug.regressed ? "regression" : isNew ? "new" : "");
  setText(part(row, ".frame"), bug.frame);

  const services = bug.services.slice(0, mostServices).map((s) => `${wording.service(s.name)} (${wording.number(s.count)})`);
  if (bug.services.length > mostServices) services.push(`and ${bug.services.length - mostServices} more`);
  setText(part(row, ".services"), services.join("\n"));
  drawTrend(row, bug[trend], trend === "hourly" ? "24 hours" : "30 days");
  fillTotals(row, bug, now);
  if (bug.ignored) setText(part(row, ".status"), `${bug.status}; no alerts (--ignore)`);
}

/**
 * @param {HTMLElement} row
 * @param {Service} service
 * @param {string} now
 */
export function fillService(row, service, now) {
  setText(part(row, ".name"), wording.service(service.name));
  setText(part(row, ".first"), wording.instant(service.first, service.clock));
  fillTotals(row, service, now);
}

/**
 * @param {HTMLElement} row
 * @param {Totals} totals
 * @param {string} now
 */
function fillTotals(row, totals, now) {
  row.dataset.status = totals.status;
  setText(part(row, ".count"), wording.number(totals.count));
  setText(part(row, ".age"), (totals.clock === "received" ? "received " : "") + wording.age(totals.last, now));
  setText(part(row, "time"), wording.instant(totals.last, totals.clock));
  part(row, "time").setAttribute("datetime", totals.last);
  setText(part(row, ".status"), totals.status);
  offer(part(row, ".mute"), totals.status === "muted" ? ["Unmute", "open"] : ["Mute", "muted"]);
  offer(part(row, ".resolve"), totals.status === "resolved" ? ["Reopen", "open"] : ["Resolve", "resolved"]);
}

/**
 * @param {Element} button
 * @param {[string, Status]} action
 */
function offer(button, [label, status]) {
  setText(button, label);
  button.setAttribute("value", status);
}

/**
 * @param {HTMLElement} row
 * @param {number[]} counts
 * @param {string} period
 */
function drawTrend(row, counts, period) {
  const [width, height] = [120 / counts.length, 27];
  const most = Math.max(...counts);
  const bars = counts.map((n, i) => (n ? `M${i * width} ${height}h${width - 1}v-${Math.max(2, (height * n) / most)}h-${width - 1}z` : ""));
  part(row, ".bars").setAttribute("d", bars.join(""));
  setText(part(row, "title"), `${wording.count(counts.reduce((a, b) => a + b), "trace")} in the last ${period}`);
}
