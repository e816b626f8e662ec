// The table of bugs. Counts change in place, but rows move only while nobody is reading them.

import { element } from "./dom.js";
import * as filters from "./filters.js";
import { arrange, fillBug, fillService, keysOf, rowOf, setText } from "./rows.js";
import * as wording from "./wording.js";

/**
 * @import {Bug} from "./rows.js"
 * @import {Pipeline} from "./pipeline.js"
 * @typedef {Pipeline & {bugs: Bug[], total: number, services: string[]}} List
 */

export const rows = element("rows", HTMLTableSectionElement);
export const serviceRows = element("service-rows", HTMLTableSectionElement);

/** @returns {"hourly" | "daily"} */
const trend = () => (filters.get("since").endsWith("d") ? "daily" : "hourly");

function isBeingRead() {
  const selection = getSelection();
  const selecting = selection !== null && !selection.isCollapsed && rows.contains(selection.anchorNode);
  return selecting || scrollY > 0 || rows.matches(":hover, :focus-within");
}

/**
 * @param {List} list
 * @param {boolean} asked the reader has asked for this view, so its rows may move
 */
export function show(list, asked) {
  const [shown, keys] = [keysOf(rows), list.bugs.map((bug) => bug.id)];
  const sameBugs = shown.length === keys.length && keys.every((key) => shown.includes(key));
  if (asked || shown.length === 0 || (!sameBugs && !isBeingRead())) arrange(rows, keys, "bug-row");
  element("reorder", HTMLElement).hidden = keysOf(rows).join() === keys.join();
  for (const row of rows.rows) row.classList.toggle("left", !keys.includes(row.dataset.key ?? ""));
  update(list.bugs, list.now);
  setText(element("trend-title", HTMLElement), trend() === "hourly" ? "24 hours" : "30 days");
  element("list", HTMLElement).hidden = rows.rows.length === 0;
  element("empty", HTMLElement).hidden = rows.rows.length > 0;
}

/**
 * @param {Bug[]} bugs
 * @param {string} now
 */
export function update(bugs, now) {
  for (const bug of bugs) {
    const row = rowOf(rows, bug.id);
    if (row) fillBug(row, bug, trend(), now);
  }
}

/** @param {List} list */
export function showRange({ bugs, total }) {
  const offset = Number(filters.get("offset"));
  const status = filters.get("status") === "all" ? "" : `${filters.get("status")} `;
  const range = bugs.length > 0 && bugs.length < total ? `${wording.number(offset + 1)}–${wording.number(offset + bugs.length)} of ` : "";
  setText(element("total", HTMLElement), range + wording.count(total, `${status}bug`));
  element("previous", HTMLButtonElement).disabled = offset === 0;
  element("next", HTMLButtonElement).disabled = offset + bugs.length >= total;
  setText(element("empty", HTMLElement), total > 0 ? "This page is past the end of the list." : `No ${status}bugs${filters.narrowed() ? " match these filters" : ""}.`);
}

/**
 * Lists the services of a single bug, in an order that counts do not change.
 * @param {List} list
 */
export function showServices({ bugs, now }) {
  const services = bugs.length === 1 ? bugs[0].services.toSorted((a, b) => a.name.localeCompare(b.name)) : [];
  element("by-service", HTMLElement).hidden = services.length === 0;
  arrange(serviceRows, services.map((service) => service.name), "service-row");
  services.forEach((service, i) => fillService(serviceRows.rows[i], service, now));
}
