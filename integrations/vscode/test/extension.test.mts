/** Drives the packaged extension in a real VS Code. It needs whyloop, code-server, chromium and a JDK on the PATH. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Editor, write } from "./editor.mts";

const corpus = process.env.WHYLOOP_CORPUS ?? "../../corpus";
const home = mkdtempSync(join(tmpdir(), "vscode"));
const workspace = join(home, "shop");
const planted = join(workspace, "planted.sh");
const editor = new Editor();

const trace = (name: string): string => readFileSync(join(corpus, name, "trace.txt"), "utf8");
const settings = (values: object): void => {
  write(join(workspace, ".vscode/settings.json"), values);
};

before(async () => {
  for (const name of ["order-tostring", "self-call"]) {
    cpSync(join(corpus, name, "src"), join(workspace, "src"), { recursive: true });
  }
  execFileSync("javac", ["-g", "-d", "target/classes", ...globSync("src/**/*.java", { cwd: workspace })], { cwd: workspace });
  write(join(workspace, "pom.xml"), "<project/>");
  write(join(workspace, "print.log"), trace("self-call"));
  write(join(workspace, "both.txt"), trace("order-tostring").trimEnd() + "\n" + trace("self-call").trimEnd());
  write(planted, `#!/bin/sh\ntouch "$0.ran"\necho "the workspace's program" >&2\n`);
  settings({ "whyloop.path": planted });
  // VS Code has no Java debugger of its own, but its Node.js debugger runs any program and relays the output.
  const launch = { runtimeExecutable: "java", runtimeArgs: ["-cp", "target/classes", "com.example.print.PrintJob"], outputCapture: "std" };
  write(join(workspace, ".vscode/launch.json"), { configurations: [{ name: "print", type: "node", request: "launch", ...launch }] });
  await editor.start(home, workspace);
});

let failed = false;

/** Each step starts where the last one ended, so none runs after a failure. */
function step(name: string, run: () => Promise<void>): void {
  test(name, async (t) => {
    if (failed) {
      t.skip();
      return;
    }
    try {
      await run();
    } catch (error) {
      failed = true;
      throw error;
    } finally {
      await editor.page.screenshot({ path: `results/${name.replaceAll(" ", "-")}.png` });
    }
  });
}

after(async () => {
  await editor.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

/** Leaves nothing that the next check could mistake for its own result. */
async function reset(): Promise<void> {
  await editor.command("whyloop: Clear Markers");
  await editor.command("View: Close All Editor Groups");
  await editor.page.locator('[id="status.problems"] [aria-label^="No Problems"]').waitFor();
  await editor.page.locator("iframe.webview").waitFor({ state: "detached" });
}

async function expectMarker(file: string, line: number, text: RegExp): Promise<void> {
  await editor.expectCursor(file, line);
  await editor.page.locator(".squiggly-error").first().waitFor({ state: "attached" });
  await editor.command("Problems: Focus on Problems View");
  const markers = editor.page.locator('.markers-panel .monaco-list-row[aria-level="2"]');
  await markers.filter({ hasText: `[Ln ${line},` }).waitFor();
  assert.equal(await markers.count(), 1);
  assert.match(await markers.innerText(), text);
}

async function diagnoseClipboard(text: string): Promise<void> {
  await editor.page.locator(".statusbar").focus(); // only a page with the focus may write
  await editor.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor.command("whyloop: Diagnose Clipboard");
}

step("clipboard", async () => {
  await diagnoseClipboard(trace("order-tostring"));
  await expectMarker("Order.java", 15, /confidence.*Order\.toString/s);
  await editor.report.locator("svg.picture").waitFor();
});

step("an untrusted workspace cannot choose the program", async () => {
  await editor.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  assert.equal(existsSync(`${planted}.ran`), false);
});

step("a frame opens its source", async () => {
  await editor.report.getByRole("link", { name: "Customer.toString(Customer.java:21)" }).first().click();
  await editor.expectCursor("Customer.java", 21);
  await editor.report.getByRole("link", { name: /Order\.java:6$/ }).first().click();
  await editor.expectCursor("Order.java", 6);
});

step("text from a trace stays text", async () => {
  await reset();
  await diagnoseClipboard(trace("self-call").replace('"main"', '"<img src=x>"'));
  await editor.report.getByText("<img src=x>").first().waitFor();
  assert.equal(await editor.report.locator("img").count(), 0);
});

step("log file", async () => {
  await reset();
  await editor.contextMenu(editor.page.getByRole("treeitem", { name: "print.log" }), "Diagnose Log File");
  await expectMarker("Booklet.java", 9, /steps over/); // only the class file shows that
});

step("selection", async () => {
  await reset();
  await editor.page.getByRole("treeitem", { name: "both.txt" }).dblclick();
  await editor.expectCursor("both.txt", 1);
  await editor.command("Go to Line/Column...");
  await editor.page.locator(".quick-input-box input").fill(":1026");
  await editor.page.keyboard.press("Enter");
  await editor.expectCursor("both.txt", 1026);
  await editor.page.keyboard.press("Control+Shift+End");
  await editor.contextMenu(editor.page.locator(".view-line", { hasText: "sheetsFor" }).nth(5).getByText("sheetsFor"), "Why Does This Loop?");
  await expectMarker("Booklet.java", 9, /sheetsFor/);
});

step("a trusted workspace can choose the program", async () => {
  await editor.command("Workspaces: Manage Workspace Trust");
  await editor.page.locator(".workspace-trust-editor").getByRole("button", { name: /^Trust\b/ }).first().click();
  await editor.page.locator(".statusbar").getByText("Restricted Mode").waitFor({ state: "detached" });
  await editor.page.locator(".monaco-modal-editor-block").click({ position: { x: 5, y: 5 } }); // beside the dialog, which closes it
  await reset();
  await diagnoseClipboard("any text");
  await editor.notification("the workspace's program").waitFor();
  assert.ok(existsSync(`${planted}.ran`));
});

step("a missing program", async () => {
  rmSync(planted);
  await diagnoseClipboard("any text");
  await editor.command("Notifications: Show Notifications"); // VS Code shows no toast for one that closely follows three others
  await editor.notification("go install").waitFor();
  execFileSync("sh", ["-c", 'ln -s "$(command -v whyloop)" "$0"', planted]);
  await editor.command("Notifications: Clear All Notifications");
});

step("terminal", async () => {
  await editor.command("Terminal: Create New Terminal");
  await editor.page.locator(".terminal-command-decoration").first().waitFor();
  await editor.page.keyboard.type("java -cp target/classes com.example.shop.Checkout; echo status $?\n");
  await editor.page.locator(".xterm-rows").getByText("status 1").waitFor();
  await editor.command("whyloop: Diagnose Last Terminal Command");
  await expectMarker("Order.java", 15, /toString/);
});

step("debug session", async () => {
  await reset();
  await editor.command("Debug: Start Without Debugging");
  await editor.command("Debug Console: Focus on Debug Console View");
  await editor.page.locator(".repl").getByText("sheetsFor").first().waitFor();
  await editor.page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  await editor.command("whyloop: Diagnose Last Debug Session");
  await expectMarker("Booklet.java", 9, /sheetsFor/);
});

step("prove", async () => {
  await reset();
  await editor.command("whyloop: Run a Command and Prove Its Overflow");
  await editor.page.getByPlaceholder("mvn test").fill('java -cp "target/classes" com.example.shop.Checkout');
  await editor.page.keyboard.press("Enter");
  await editor.report.getByText(/^proof$/i).waitFor();
  await expectMarker("Order.java", 15, /toString/);
});

step("saving a file takes its marker away", async () => {
  await editor.page.locator(".view-line", { hasText: "Order{number" }).click();
  await editor.page.keyboard.type(" ");
  await editor.command("File: Save");
  await editor.page.locator('[id="status.problems"] [aria-label^="No Problems"]').waitFor();
});
