import { stripVTControlCharacters } from "node:util";
import * as vscode from "vscode";

const mostCharacters = 8 * 1024 * 1024;

/** The end of a program's output. */
class Tail {
  #text = "";

  append(chunk: string): void {
    this.#text += chunk;
    if (this.#text.length > 2 * mostCharacters) {
      this.#text = this.#text.slice(-mostCharacters);
    }
  }

  toString(): string {
    return stripVTControlCharacters(this.#text);
  }
}

interface DebugMessage {
  event?: string;
  body?: { category?: string; output?: string };
}

/** Keeps the latest output of terminals and debug sessions in memory, since VS Code gives it only as it comes. */
export class Recorder {
  readonly #commands = new WeakMap<vscode.Terminal, Tail>();
  #session: Tail | undefined;

  constructor(subscriptions: vscode.ExtensionContext["subscriptions"]) {
    subscriptions.push(
      vscode.window.onDidStartTerminalShellExecution((start) => this.#recordCommand(start)),
      vscode.debug.registerDebugAdapterTrackerFactory("*", { createDebugAdapterTracker: (session) => this.#recordSession(session) }),
    );
  }

  lastCommand(): string {
    const terminal = vscode.window.activeTerminal;
    const output = terminal && this.#commands.get(terminal);
    if (!output) {
      throw new Error("No command was seen in this terminal. That needs shell integration: or copy the output, and diagnose the clipboard.");
    }
    return output.toString();
  }

  lastSession(): string {
    const output = this.#session?.toString();
    if (!output) {
      throw new Error("No debug session has written to the Debug Console. If yours ran in a terminal, diagnose the last terminal command.");
    }
    return output;
  }

  async #recordCommand({ terminal, execution }: vscode.TerminalShellExecutionStartEvent): Promise<void> {
    const output = new Tail();
    this.#commands.set(terminal, output);
    for await (const chunk of execution.read()) {
      output.append(chunk);
    }
  }

  #recordSession(session: vscode.DebugSession): vscode.DebugAdapterTracker {
    const output = (session.parentSession && this.#session) ?? new Tail();
    this.#session = output;
    return {
      onDidSendMessage({ event, body }: DebugMessage) {
        if (event === "output" && body?.category !== "telemetry") {
          output.append(body?.output ?? "");
        }
      },
    };
  }
}
