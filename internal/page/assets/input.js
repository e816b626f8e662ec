// What is to be analysed: the text in the box and the attached files, and what they were before.

import { element } from "./dom.js";
import { size } from "./files.js";

/** @typedef {import("./files.js").Attachment} Attachment */
/** @typedef {{text: string, attachments: Attachment[]}} Input */

const mostUndone = 20;

export const box = element("trace", HTMLTextAreaElement);
const list = element("attachments", HTMLElement);
const clearButton = element("clear", HTMLElement);
const undoButton = element("undo", HTMLElement);
const redoButton = element("redo", HTMLElement);
const bothButton = element("both", HTMLElement);

/** @type {Attachment[]} */
let attachments = [];
/** @type {Input[]} */
let earlier = [];
/** @type {Input[]} */
let later = [];
/** While the user types, Ctrl+Z is the box's own. */
let typing = false;

/** Fires "replace" when there is another input, and "edit" when the user has typed in it. */
export const changes = new EventTarget();

/** @returns {Input} */
export function current() {
  return { text: box.value, attachments };
}

/**
 * @param {Input} input
 * @returns {boolean}
 */
export function isEmpty(input) {
  return input.attachments.length === 0 && !input.text.trim();
}

/** @param {Partial<Input>} next takes the place of the input, which Undo brings back */
export function replace(next) {
  if (!isEmpty(current())) earlier = [...earlier, current()].slice(-mostUndone);
  later = [];
  show({ text: "", attachments: [], ...next });
}

/** @param {Partial<Input>} next a paste or a drop, which the user may have meant to add */
export function receive(next) {
  const first = isEmpty(current());
  replace(next);
  bothButton.hidden = first;
}

function keepBoth() {
  const [first, second] = [earlier[earlier.length - 1], current()];
  replace({
    text: [first.text, second.text].filter(Boolean).join("\n"),
    attachments: [...first.attachments, ...second.attachments],
  });
}

/**
 * Undoes or redoes.
 * @param {Input[]} from
 * @param {Input[]} to
 */
function travel(from, to) {
  const input = from.pop();
  if (!input) return;
  if (!isEmpty(current())) to.push(current());
  show(input);
}

/** @param {Input} input */
function show(input) {
  const focused = document.activeElement;
  typing = false;
  attachments = input.attachments;
  box.value = input.text;
  box.hidden = attachments.length > 0 && !input.text;
  list.replaceChildren(...attachments.map(row));
  showButtons();
  // The button that was pressed may be gone, and the keyboard's place with it.
  if (focused?.getClientRects().length === 0) box.focus();
  changes.dispatchEvent(new Event("replace"));
}

function showButtons() {
  clearButton.hidden = isEmpty(current());
  undoButton.hidden = earlier.length === 0;
  redoButton.hidden = later.length === 0;
  bothButton.hidden = true;
}

/**
 * @param {Attachment} attachment
 * @returns {HTMLElement}
 */
function row(attachment) {
  const name = document.createElement("span");
  name.textContent = `${attachment.name}, ${size(attachment.size)}`;
  const remove = Object.assign(document.createElement("button"), { type: "button", textContent: "Remove" });
  remove.ariaLabel = `Remove ${attachment.name}`;
  remove.addEventListener("click", () => {
    replace({ text: box.value, attachments: attachments.filter((other) => other !== attachment) });
  });
  const item = document.createElement("li");
  item.append(name, remove);
  return item;
}

box.addEventListener("input", () => {
  typing = true;
  showButtons();
  changes.dispatchEvent(new Event("edit"));
});
document.addEventListener("keydown", (event) => {
  const inField = event.target instanceof HTMLInputElement || (typing && event.target === box);
  if (inField || event.key.toLowerCase() !== "z" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (event.shiftKey) travel(later, earlier);
  else travel(earlier, later);
});
clearButton.addEventListener("click", () => replace({}));
undoButton.addEventListener("click", () => travel(earlier, later));
redoButton.addEventListener("click", () => travel(later, earlier));
bothButton.addEventListener("click", keepBoth);
showButtons();
