/** Shows the report that the extension sends, and makes links of the frames and paths that have a source. */

declare function acquireVsCodeApi(): { postMessage(message: { open?: string }): void };

const vscode = acquireVsCodeApi();

/** Names a frame as class.method:line, and a path as path:line. */
function placeOf(text: string): string | undefined {
  const frame = /^at (.+)\([^()]*(:\d+)\)$/.exec(text);
  return frame ? frame.slice(1).join("") : /^.+:\d+/.exec(text)?.[0];
}

function link(element: Element, place: string, shortPath: string): void {
  const anchor = document.createElement("a");
  anchor.href = "#";
  anchor.className = "opens";
  anchor.title = shortPath;
  anchor.textContent = element.textContent.replace(place, () => shortPath);
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    event.stopPropagation();
    vscode.postMessage({ open: place });
  });
  element.replaceChildren(anchor);
}

window.addEventListener("message", ({ data }: MessageEvent<{ html: string; places: [name: string, shortPath: string][] }>) => {
  const report = new DOMParser().parseFromString(data.html, "text/html");
  const styles = new CSSStyleSheet();
  styles.replaceSync(report.querySelector("style")?.textContent ?? "");
  document.adoptedStyleSheets = [styles];
  document.getElementById("_defaultStyles")?.remove(); // VS Code's own would recolour the report's code

  const places = new Map(data.places);
  for (const element of report.querySelectorAll(".frame, .source span")) {
    const place = placeOf(element.textContent);
    const shortPath = place && places.get(place);
    if (shortPath) {
      link(element, place, shortPath);
    }
  }
  document.body.replaceChildren(...report.body.childNodes);
  window.scrollTo(0, 0);
});

vscode.postMessage({});

export {};
