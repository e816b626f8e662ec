import * as vscode from "vscode";
import { clipboard, commandToProve, files, selection, type Input } from "./inputs";
import { Markers } from "./markers";
import { ReportPanel } from "./panel";
import { MissingProgram, whyloop } from "./program";
import { projectFlags } from "./project";
import { Recorder } from "./recorder";
import { parseReport } from "./report";

const howToInstall = 'Install it with "go install ./cmd/whyloop" in a clone of whyloop, and put it on the PATH or set whyloop.path.';

export function activate({ subscriptions, extensionUri, workspaceState }: vscode.ExtensionContext): void {
  const recorder = new Recorder(subscriptions);
  const markers = new Markers(subscriptions);
  const panel = new ReportPanel(extensionUri);
  const channel = vscode.window.createOutputChannel("whyloop");

  async function diagnose(input: Input): Promise<void> {
    if (!input) {
      return;
    }
    const args = [...(input.subcommand ?? []), "--format=json", ...projectFlags(), "--", ...(input.operands ?? [])];
    const { stdout: json, stderr } = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "whyloop", cancellable: true },
      (_progress, token) => whyloop({ ...input, args, token }),
    );
    const { stdout: html } = await whyloop({ args: ["merge", "--format=html", "-"], input: json });
    const { report, places } = parseReport(json);
    const blamed = await markers.replace(report);
    await panel.show(html, places);
    if (blamed) {
      await panel.reveal(blamed.uri, blamed.range.start);
    }
    if (stderr && !input.onStderr) {
      void vscode.window.showWarningMessage(asText(stderr));
    }
  }

  const inputs: Record<string, (clicked?: vscode.Uri, selected?: vscode.Uri[]) => Input | Promise<Input>> = {
    selection,
    clipboard,
    files,
    terminal: () => ({ input: recorder.lastCommand() }),
    debugSession: () => ({ input: recorder.lastSession() }),
    prove: () => commandToProve(workspaceState, channel),
  };
  for (const [name, read] of Object.entries(inputs)) {
    const run = async (clicked?: vscode.Uri, selected?: vscode.Uri[]): Promise<void> => {
      try {
        await diagnose(await read(clicked, selected));
      } catch (error) {
        void complain(error);
      }
    };
    subscriptions.push(vscode.commands.registerCommand(`whyloop.${name}`, run));
  }
  subscriptions.push(channel, vscode.commands.registerCommand("whyloop.clear", markers.clear.bind(markers)));
}

async function complain(error: unknown): Promise<void> {
  const message = asText(error instanceof Error ? error.message : String(error));
  if (!(error instanceof MissingProgram)) {
    await vscode.window.showErrorMessage(message);
  } else if (await vscode.window.showErrorMessage(`${message} ${howToInstall}`, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "whyloop.path");
  }
}

/** A notification makes a link of [text](command:...), and a message may quote a file's name. */
function asText(message: string): string {
  return message.replaceAll("](", "] (");
}
