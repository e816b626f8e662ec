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

const tokenKey = "whyloop-token";

/** The pages' scripts are all in assets/, so that a proxy may serve the server under a prefix. */
export const root = new URL("..", import.meta.url);

let token = "";
try {
  token = sessionStorage.getItem(tokenKey) ?? "";
} catch {
  // A browser that refuses storage asks for the token on each page.
}

/** @param {string} value kept until the tab is closed */
export function useToken(value) {
  token = value;
  try {
    sessionStorage.setItem(tokenKey, value);
  } catch {
    // As above.
  }
}

/**
 * @param {unknown} error
 * @returns {boolean}
 */
export function needsToken(error) {
  return error instanceof Refusal && error.status === 401;
}

/**
 * @param {import("./files.js").Upload} upload
 * @param {Record<string, string>} query
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function analyze({ body, type }, query, signal) {
  return request(`v1/analyze?${new URLSearchParams(query)}`, { method: "POST", body, headers: { "Content-Type": type }, signal });
}

/**
 * @param {string} file
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function example(file, signal) {
  return request(`examples/${file}`, { signal });
}

/**
 * @param {string} path relative to the root
 * @param {RequestInit} [options]
 * @returns {Promise<string>}
 */
export async function request(path, options = {}) {
  const headers = new Headers(options.headers ?? { "Content-Type": "text/plain" });
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(new URL(path, root), { ...options, headers });
  if (response.ok) return response.text();

  // A proxy in between answers without our JSON.
  const body = await response.json().catch(() => null);
  throw new Refusal(response.status, body?.error ?? `status ${response.status}`);
}
