// The calls to the server, and the token that they may need.

/** A request that the server answered with an error. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Kept in memory alone, so that it goes when the page does. */
let token = "";

/** @param {string} value */
export function useToken(value) {
  token = value;
}

/**
 * @param {unknown} error
 * @returns {boolean}
 */
export function needsToken(error) {
  return error instanceof Refusal && error.status === 401;
}

/**
 * @param {Blob} input
 * @param {"html" | "markdown"} format
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
export function analyze(input, format, signal) {
  return request(`v1/analyze?format=${format}`, { method: "POST", body: input, signal });
}

/** @returns {Promise<string>} the report of all that the server has ingested, as HTML */
export function findings() {
  return request("v1/findings?format=html");
}

/**
 * @param {string} file
 * @returns {Promise<string>}
 */
export function example(file) {
  return request(`examples/${file}`);
}

/**
 * @param {string} path relative, so that a proxy may serve the page under a prefix
 * @param {RequestInit} [options]
 * @returns {Promise<string>}
 */
async function request(path, options = {}) {
  const headers = new Headers({ "Content-Type": "text/plain" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(path, { ...options, headers });
  if (response.ok) return response.text();

  // A proxy in between answers without our JSON.
  const body = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error ?? `status ${response.status}`);
}
