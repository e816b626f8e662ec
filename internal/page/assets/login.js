// The form that asks for the server's token.

import * as api from "./api.js";
import { element } from "./dom.js";

const form = element("login", HTMLFormElement);
const field = element("token", HTMLInputElement);

/** Whether the user has typed a token on this page. */
export let given = false;

/** @param {(message: string) => void} complain hears that the last token was wrong */
export function ask(complain) {
  form.hidden = false;
  field.focus();
  if (given) complain("The server did not accept that token.");
}

/** @param {() => void} retry is called after each token that is typed */
export function watch(retry) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    api.useToken(field.value.trim());
    given = true;
    form.reset();
    form.hidden = true;
    retry();
  });
}
