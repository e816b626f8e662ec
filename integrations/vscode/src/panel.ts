import { existsSync } from "node:fs";
import * as vscode from "vscode";
import type { Source } from "./report";

/** What the webview sends: that it has loaded, or the name of a place to open. */
interface Request {
  open?: string;
}

/** Shows whyloop's HTML report beside the code. */
export class ReportPanel {
  #panel: vscode.WebviewPanel | undefined;
  #html = "";
  #places = new Map<string, Source>();

  constructor(private readonly extension: vscode.Uri) {}

  async show(html: string, places: Map<string, Source>): Promise<void> {
    this.#html = html;
    this.#places = new Map([...places].filter(([, source]) => existsSync(source.path)));
    this.#panel ??= this.#create();
    this.#panel.reveal(undefined, true);
    await this.#send();
  }

  /** Opens a line without covering the report. */
  async reveal(uri: vscode.Uri, at: vscode.Position): Promise<void> {
    const viewColumn = this.#panel?.viewColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One;
    await vscode.window.showTextDocument(uri, { viewColumn, selection: new vscode.Range(at, at) });
  }

  #create(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(
      "whyloop.report",
      "whyloop",
      { viewColumn: vscode.ViewColumn.Two, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [this.extension] },
    );
    const { webview } = panel;
    const url = (path: string): string => webview.asWebviewUri(vscode.Uri.joinPath(this.extension, path)).toString();
    webview.html = `<!doctype html>
      <html lang="en">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource}">
      <link rel="stylesheet" href="${url("webview/report.css")}">
      <script type="module" src="${url("out/webview/report.js")}"></script>`;
    webview.onDidReceiveMessage((request: Request) => this.#answer(request));
    panel.onDidDispose(() => {
      this.#panel = undefined;
    });
    return panel;
  }

  async #answer({ open }: Request): Promise<void> {
    if (open === undefined) {
      await this.#send();
      return;
    }
    const source = this.#places.get(open);
    if (source) {
      await this.reveal(vscode.Uri.file(source.path), new vscode.Position(Math.max(source.line - 1, 0), 0));
    }
  }

  async #send(): Promise<void> {
    const places = [...this.#places].map(([name, { path, line }]) => [name, `${vscode.workspace.asRelativePath(path)}:${line}`]);
    await this.#panel?.webview.postMessage({ html: this.#html, places });
  }
}
