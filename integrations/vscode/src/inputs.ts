import { parseArgsStringToArgv } from "string-argv";
import * as vscode from "vscode";
import type { Run } from "./program";

/** What to run whyloop on. It is undefined where the user has backed out. */
export type Input = (Omit<Run, "token" | "args"> & { subcommand?: string[]; operands?: string[] }) | undefined;

/** The selection, or the whole editor where nothing is selected. */
export function selection(): Input {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    throw new Error("Select a stack trace in an editor first.");
  }
  return { input: editor.document.getText(editor.selection.isEmpty ? undefined : editor.selection) };
}

export async function clipboard(): Promise<Input> {
  const input = await vscode.env.clipboard.readText();
  if (!input.trim()) {
    throw new Error("The clipboard holds no text. Copy a stack trace first.");
  }
  return { input };
}

/** The Explorer passes the item that was clicked, and all that are selected. */
export async function files(clicked?: vscode.Uri, selected?: vscode.Uri[]): Promise<Input> {
  const chosen = clicked ? (selected ?? [clicked]) : await vscode.window.showOpenDialog({ canSelectMany: true, openLabel: "Diagnose" });
  return chosen && { operands: chosen.map((uri) => uri.fsPath) };
}

/** Asks for a command, whose output goes to the channel as it runs. */
export async function commandToProve(state: vscode.Memento, channel: vscode.OutputChannel): Promise<Input> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (!vscode.workspace.isTrusted || folders.length === 0) {
    throw new Error("Open a folder that you trust to run a command.");
  }
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) {
    return undefined;
  }
  const command = await vscode.window.showInputBox({
    prompt: `The command that overflows. It runs in ${folder.name}, without a shell.`,
    placeHolder: "mvn test",
    value: state.get("command"),
    ignoreFocusOut: true,
  });
  if (!command?.trim()) {
    return undefined;
  }
  await state.update("command", command);
  channel.clear();
  channel.show(true);
  return {
    subcommand: ["run", "--prove"],
    operands: parseArgsStringToArgv(command),
    cwd: folder.uri.fsPath,
    onStderr: (text) => {
      channel.append(text);
    },
  };
}
