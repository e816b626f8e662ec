import { resolve } from "node:path";
import * as vscode from "vscode";

/** Returns the flags for the workspace's code. Without a class path, whyloop finds what Maven or Gradle has built there. */
export function projectFlags(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) => {
    const classPath = vscode.workspace.getConfiguration("whyloop", uri).get<string[]>("classPath", []);
    return [`--source=${uri.fsPath}`, ...classPath.map((entry) => `--classpath=${resolve(uri.fsPath, entry)}`)];
  });
}
