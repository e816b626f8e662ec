// Files and folders on the user's disk, and the request that is made of them.

/**
 * A file or a folder. Its files are asked for at each analysis, since a log may have grown.
 * @typedef {{name: string, size: number, files: () => Promise<NamedFile[]>}} Attachment
 */
/** @typedef {{name: string, file: File}} NamedFile */
/** @typedef {{body: Blob, type: string}} Upload */

/** The server's limits. It may hang up on a longer body, and the browser then hides its reason. */
const largestUpload = 64 << 20;
const mostFiles = 10_000;

/** Input that cannot be sent. Its message is for the user. */
export class InputError extends Error {}

/**
 * Rounds up, so that what is over a limit never reads as equal to it.
 * @param {number} bytes
 * @returns {string}
 */
export function size(bytes) {
  return bytes < 1 << 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Math.ceil((bytes * 10) / (1 << 20)) / 10} MiB`;
}

/**
 * @param {File} file
 * @returns {Attachment}
 */
export function attachFile(file) {
  return { name: file.name, size: file.size, files: async () => [{ name: file.name, file }] };
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Attachment>}
 */
export async function attachEntry(entry) {
  const files = async () => {
    /** @type {NamedFile[]} */
    const found = [];
    await collect(entry, found);
    return found.sort((a, b) => (a.name < b.name ? -1 : 1));
  };
  const found = await files();
  const name = entry.isDirectory ? `${entry.name}/, ${found.length} ${found.length === 1 ? "file" : "files"}` : entry.name;
  return { name, size: totalSize(found), files };
}

/**
 * @param {FileSystemEntry} entry
 * @param {NamedFile[]} found
 */
async function collect(entry, found) {
  const name = entry.fullPath.slice(1);
  if (found.length >= mostFiles) throw new InputError("The folder has more than 10,000 files. The command has no such limit.");
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    found.push({ name, file: await reading(name, new Promise(fileEntry.file.bind(fileEntry))) });
  } else if (entry.name !== ".git") {
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    let batch;
    do {
      batch = await reading(name, new Promise(reader.readEntries.bind(reader)));
      for (const child of batch) await collect(child, found);
    } while (batch.length > 0);
  }
}

/**
 * Copies the input into memory, so that a ticket is made of the very bytes that were analysed.
 * @param {import("./input.js").Input} input
 * @returns {Promise<Upload>}
 */
export async function upload({ text, attachments }) {
  if (attachments.length === 0) return { body: withinLimit(new Blob([text])), type: "text/plain" };

  const files = (await Promise.all(attachments.map((attachment) => attachment.files()))).flat();
  if (withinLimit({ size: totalSize(files) }).size === 0 && !text) {
    throw new InputError("There is nothing to analyse: what you attached is empty.");
  }
  const form = new FormData();
  if (text) form.append("text", text);
  for (const { name, file } of files) form.append("file", new Blob([await reading(name, file.arrayBuffer())]), name);
  const encoded = new Response(form);
  return { type: encoded.headers.get("Content-Type") ?? "", body: withinLimit(await encoded.blob()) };
}

/**
 * @param {NamedFile[]} files
 * @returns {number}
 */
function totalSize(files) {
  return files.reduce((sum, { file }) => sum + file.size, 0);
}

/**
 * @template {{size: number}} T
 * @param {T} sized
 * @returns {T}
 */
function withinLimit(sized) {
  if (sized.size <= largestUpload) return sized;
  throw new InputError(
    `The input comes to ${size(sized.size)}, and the server takes at most ${size(largestUpload)}. ` +
      "Compress it, or use the command, which has no such limit: whyloop FILE.",
  );
}

/**
 * @template T
 * @param {string} name
 * @param {Promise<T>} read
 * @returns {Promise<T>}
 */
async function reading(name, read) {
  try {
    return await read;
  } catch (cause) {
    throw new InputError(
      `The browser cannot read ${name}: it has changed or moved since you chose it, or is not yours to read. Choose it again.`,
      { cause },
    );
  }
}
