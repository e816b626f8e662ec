import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import * as vscode from "vscode";

/** The program could not be started at all. */
export class MissingProgram extends Error {}

export interface Run {
  args: string[];
  input?: string;
  cwd?: string;
  /** Ends the program with SIGTERM, after which it still reports what it has read. */
  token?: vscode.CancellationToken;
  onStderr?: (text: string) => void;
}

export interface Output {
  stdout: string;
  /** The end of standard error, where the program failed. */
  stderr: string;
}

const keptStderr = 2000;

/** Runs whyloop without a shell. An input that it could not read is no failure while there is a report of the rest. */
export async function whyloop({ args, input, cwd, token, onStderr }: Run): Promise<Output> {
  const path = vscode.workspace.getConfiguration("whyloop").get<string>("path") || "whyloop";
  // Windows looks for a program in the working directory first, so that is not the workspace unless it is trusted.
  const child = spawn(path, args, { cwd: cwd ?? __dirname, windowsHide: true });
  try {
    await once(child, "spawn");
  } catch (cause) {
    throw new MissingProgram(`Cannot run "${path}".`, { cause });
  }
  const cancellation = token?.onCancellationRequested(() => child.kill());

  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    stderr = (stderr + chunk).slice(-keptStderr);
    onStderr?.(chunk);
  });
  child.stdin.on("error", () => undefined); // it stopped reading, and says why on standard error
  child.stdin.end(input);

  const [stdout] = await Promise.all([text(child.stdout), once(child, "close")]);
  cancellation?.dispose();
  if (!stdout) {
    throw new Error(stderr.trim() || `${path} ended without a report.`);
  }
  return { stdout, stderr: child.exitCode === 0 ? "" : stderr.trim() };
}
