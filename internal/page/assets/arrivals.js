// How input comes to the page: pasted, dropped or chosen.

import { element } from "./dom.js";
import { attachEntry, attachFile } from "./files.js";
import * as input from "./input.js";

/** A longer paste is attached, because a text box that holds it freezes the page. */
const longestShownPaste = 1 << 20;

/** One line of up to this length is an edit of the text in the box, such as a name. */
const longestEdit = 200;

/** @param {(error: unknown) => void} failed called when what was dropped cannot be read */
export function watch(failed) {
  /** @param {ClipboardEvent | DragEvent} event */
  const arrive = (event) => take(event).catch(failed);
  document.addEventListener("paste", arrive);
  document.addEventListener("drop", arrive);

  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  for (const end of ["dragleave", "drop"]) {
    document.addEventListener(end, () => document.body.classList.remove("dropping"));
  }

  const picker = element("file", HTMLInputElement);
  element("choose", HTMLElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    if (picker.files?.length) input.receive({ attachments: [...picker.files].map(attachFile) });
    picker.value = ""; // or choosing the same file again would change nothing
  });
}

/**
 * What arrives replaces the input wherever the caret is: spliced into an earlier trace, it would give a false answer.
 * @param {ClipboardEvent | DragEvent} event
 */
async function take(event) {
  const data = event instanceof ClipboardEvent ? event.clipboardData : event.dataTransfer;
  if (!data) return;
  const files = [...data.items].filter((item) => item.kind === "file");
  const text = data.getData("text/plain");
  if (files.length === 0 && (event.target instanceof HTMLInputElement || isEdit(text, event.target))) return;

  event.preventDefault();
  // A word processor copies a picture of the text along with it.
  if (text.trim() && files.every((item) => item.type.startsWith("image/"))) {
    input.receive(text.length > longestShownPaste ? { attachments: [attachFile(new File([text], "Pasted text"))] } : { text });
  } else if (files.length > 0) {
    input.receive({ attachments: await Promise.all(files.flatMap(attachItem)) });
  }
}

/**
 * @param {string} text
 * @param {EventTarget | null} target
 * @returns {boolean}
 */
function isEdit(text, target) {
  return target === input.box && input.box.value !== "" && text.length <= longestEdit && !text.trim().includes("\n");
}

/**
 * @param {DataTransferItem} item
 * @returns {Promise<import("./files.js").Attachment>[]}
 */
function attachItem(item) {
  const entry = item.webkitGetAsEntry();
  if (entry) return [attachEntry(entry)];
  const file = item.getAsFile(); // one that is not on the disk has no entry
  return file ? [Promise.resolve(attachFile(file))] : [];
}
