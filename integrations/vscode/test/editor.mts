import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Browser, type FrameLocator, type Locator, type Page } from "playwright-core";

const patience = 120_000;

const userSettings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "terminal.integrated.gpuAcceleration": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

export function write(path: string, content: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content), { mode: 0o755 });
}

/** A code-server on loopback with the packaged extension installed, and Chromium looking at it. */
export class Editor {
  #server: ChildProcess | undefined;
  #browser: Browser | undefined;
  page!: Page;

  async start(home: string, workspace: string): Promise<void> {
    write(join(home, "data/User/settings.json"), userSettings);
    write(join(home, ".profile"), `PATH='${process.env.PATH ?? ""}'`); // VS Code takes its PATH from a login shell
    write(join(home, ".bashrc"), "unset HISTFILE"); // or the terminal would write it while the home is being removed
    const flags = ["--config", join(home, "config.yaml"), "--user-data-dir", join(home, "data")];
    const env = { ...process.env, HOME: home, SHELL: "/bin/bash", EXTENSIONS_GALLERY: "{}" };
    execFileSync("code-server", [...flags, "--install-extension", "whyloop.vsix"], { env });
    flags.push("--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-proxy");
    const server = spawn("code-server", flags, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
    this.#server = server;
    const url = await new Promise<string>((resolve, reject) => {
      server.on("exit", reject);
      createInterface(server.stdout).on("line", (line) => {
        const address = /listening on (http:\S+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    });

    this.#browser = await chromium.launch({
      executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"],
    });
    this.page = await this.#browser.newPage({ viewport: { width: 1600, height: 1000 }, permissions: ["clipboard-read", "clipboard-write"] });
    this.page.setDefaultTimeout(patience);
    await this.page.goto(`${url}?folder=${encodeURIComponent(workspace)}`);
    await this.page.getByRole("treeitem").first().waitFor();
  }

  async stop(): Promise<void> {
    await this.#browser?.close();
    if (this.#server?.pid && this.#server.exitCode === null) {
      process.kill(-this.#server.pid, "SIGKILL"); // its own process group, with the extension host
      await once(this.#server, "exit");
    }
  }

  /** Runs a command from the palette, which lists an extension's commands only once it has found the extension. */
  async command(title: string): Promise<void> {
    const row = this.page.locator(".quick-input-list .label-name").getByText(title, { exact: true }).first();
    for (let tries = patience / 5000; ; tries--) {
      try {
        await this.page.locator(".command-center-center").first().click({ timeout: 5000 });
        await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: 5000 });
        await row.click({ timeout: 5000 });
        return;
      } catch (error) {
        if (tries === 0) throw error;
        await this.page.keyboard.press("Escape");
      }
    }
  }

  async contextMenu(target: Locator, label: string): Promise<void> {
    await target.click({ button: "right" });
    await this.page.getByRole("menuitem", { name: label }).hover();
    await this.page.keyboard.press("Enter");
  }

  get report(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  async expectCursor(file: string, line: number): Promise<void> {
    await this.page.locator(".editor-group-container.active .tab.active", { hasText: file }).waitFor();
    await this.page.locator(".statusbar").getByText(`Ln ${line},`).waitFor();
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-list-item-message", { hasText: text });
  }
}
