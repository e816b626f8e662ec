// What is to be analysed: the text in the box, or else an attached file.

import { element } from "./dom.js";

/** A longer paste is attached, because a text box that holds it freezes the page. */
const longestShownPaste = 1 << 20;

const box = element("trace", HTMLTextAreaElement);
const picker = element("file", HTMLInputElement);
const attachmentRow = element("attachment", HTMLElement);

/** @type {File | null} sent as bytes, so that the server works out its encoding */
let attachment = null;

/** @returns {Blob | null} null where there is only white space */
export function current() {
  if (attachment) return attachment.size > 0 ? attachment : null;
  return box.value.trim() ? new Blob([box.value]) : null;
}

/** @param {string} text */
export function setText(text) {
  attach(null);
  box.value = text;
}

/**
 * @param {number} bytes
 * @returns {string}
 */
export function size(bytes) {
  return bytes < 1 << 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${(bytes / (1 << 20)).toFixed(1)} MiB`;
}

/**
 * The box is hidden and not emptied, so removing the file brings its text back.
 * @param {File | null} file
 */
function attach(file) {
  attachment = file;
  box.hidden = file !== null;
  attachmentRow.hidden = file === null;
  element("attachment-name", HTMLElement).textContent = file && `${file.name}, ${size(file.size)}`;
}

/** @param {() => void} arrived called when a paste or a file is there to be analysed */
export function watch(arrived) {
  /** @param {File | undefined} file */
  const receive = (file) => {
    if (!file) return;
    attach(file);
    arrived();
  };
  watchPastes(receive, arrived);
  watchDrops(receive);
  element("choose", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    receive(picker.files?.[0]);
    picker.value = ""; // or choosing the same file again would change nothing
  });
  element("detach", HTMLElement).addEventListener("click", () => {
    attach(null);
    box.focus();
  });
}

/**
 * A paste outside the fields replaces the input, so the box need not have the focus.
 * @param {(file: File | undefined) => void} receive
 * @param {() => void} arrived
 */
function watchPastes(receive, arrived) {
  document.addEventListener("paste", (event) => {
    if (event.target instanceof HTMLInputElement) return;
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = text.length > longestShownPaste ? new File([text], "Pasted text") : event.clipboardData?.files[0];
    if (file) {
      event.preventDefault();
      receive(file);
    } else if (text && event.target !== box) {
      setText(text);
      arrived();
    }
  });
  box.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.inputType.startsWith("insertFrom")) arrived();
  });
}

/** @param {(file: File | undefined) => void} receive */
function watchDrops(receive) {
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) event.preventDefault();
    receive(file);
  });
}
