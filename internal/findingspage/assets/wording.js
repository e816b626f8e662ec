// Numbers and times as the findings page words them. Times are in UTC, as in alerts.

/** @typedef {"utc" | "received" | ""} Clock "" is a log that gives no zone */

/** @param {number} n */
export const number = (n) => n.toLocaleString("en-US");

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/**
 * @param {string} time in RFC 3339, in UTC
 * @param {Clock} clock
 */
export function instant(time, clock) {
  return `${time.slice(0, 10)} ${time.slice(11, 19)} ${clock ? "UTC" : "log time"}`;
}

/** @type {[number, string][]} */
const units = [[86400, "day"], [3600, "hour"], [60, "minute"]];

/**
 * @param {string} time
 * @param {string} now by the server's clock, as the browser's may be wrong
 */
export function age(time, now) {
  const seconds = (Date.parse(now) - Date.parse(time)) / 1000;
  const unit = units.find(([length]) => Math.abs(seconds) >= length);
  if (!unit) return "just now";
  const span = count(Math.floor(Math.abs(seconds) / unit[0]), unit[1]);
  return seconds > 0 ? `${span} ago` : `${span} ahead`;
}

/** @param {string} name */
export const service = (name) => name || "no service";
