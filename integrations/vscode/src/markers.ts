import * as vscode from "vscode";
import type { Finding, Report, Source } from "./report";

/** Puts each finding's fix on the line that it blames. */
export class Markers {
  readonly #diagnostics = vscode.languages.createDiagnosticCollection("whyloop");

  constructor(subscriptions: vscode.ExtensionContext["subscriptions"]) {
    subscriptions.push(
      this.#diagnostics,
      // The trace no longer describes a file that has changed.
      vscode.workspace.onDidSaveTextDocument(({ uri }) => {
        this.#diagnostics.delete(uri);
      }),
    );
  }

  /** Returns the place of the first marker. */
  async replace(report: Report): Promise<vscode.Location | undefined> {
    const markers = (await Promise.all(report.findings.flatMap(bugsOf).map(markerOf))).filter((marker) => marker !== undefined);
    this.clear();
    this.#diagnostics.set(markers.map(({ place, diagnostic }) => [place.uri, [diagnostic]]));
    return markers[0]?.place;
  }

  clear(): void {
    this.#diagnostics.clear();
  }
}

function bugsOf(finding: Finding): Finding[] {
  const bugs = (finding.sites ?? []).flatMap((site) => site.finding ?? []);
  return bugs.length > 0 ? bugs : [finding];
}

async function markerOf(finding: Finding): Promise<{ place: vscode.Location; diagnostic: vscode.Diagnostic } | undefined> {
  const verdict = finding.cause ?? finding.stall;
  const [blamed, ...others] = finding.blame;
  const place = await locate(blamed?.source);
  if (!verdict || !place) {
    return undefined;
  }
  const diagnostic = new vscode.Diagnostic(
    place.range,
    `${finding.kind}: ${verdict.summary} (${verdict.confidence} confidence).\n${verdict.fix}`,
    finding.kind === "recursion" ? vscode.DiagnosticSeverity.Warning : vscode.DiagnosticSeverity.Error,
  );
  diagnostic.source = "whyloop";
  diagnostic.code = verdict.id ?? finding.kind;
  diagnostic.relatedInformation = [];
  const related = [
    ...others.map(({ source }) => ({ source, message: "Or fix it here" })),
    ...finding.fields.map(({ source, name }) => ({ source, message: `The field ${name} closes the cycle` })),
  ];
  for (const { source, message } of related) {
    const location = await locate(source);
    if (location) {
      diagnostic.relatedInformation.push(new vscode.DiagnosticRelatedInformation(location, message));
    }
  }
  return { place, diagnostic };
}

/** Gives nothing for a file that does not match the trace, or that the editor cannot open, such as one in a jar. */
async function locate(source: Source | undefined): Promise<vscode.Location | undefined> {
  if (!source || source.stale) {
    return undefined;
  }
  try {
    const document = await vscode.workspace.openTextDocument(source.path);
    const line = document.lineAt(source.line - 1);
    return new vscode.Location(document.uri, line.range.with(line.range.start.translate(0, line.firstNonWhitespaceCharacterIndex)));
  } catch {
    return undefined;
  }
}
