import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const corpus = process.env.WHYLOOP_CORPUS;
const client = new Client({ name: "checks", version: "1" });

before(() => client.connect(new StdioClientTransport({ command: "whyloop", args: ["mcp"], cwd: join(corpus, "agent-throwable-hook") })));
after(() => client.close());

// From here on the client also checks each answer against its tool's schema.
test("lists the tools", async () => {
  const { tools } = await client.listTools();
  assert.deepEqual(tools.map((tool) => tool.name), ["diagnose", "explain"]);
  assert.ok(tools.every((tool) => tool.annotations.readOnlyHint));
  assert.ok(tools[0].outputSchema);
});

test("gets the founding diagnosis", async () => {
  const text = readFileSync(join(corpus, "greys-eclipse/trace.txt"), "utf8");
  const { content, structuredContent } = await client.callTool({ name: "diagnose", arguments: { text } });
  const [finding] = structuredContent.findings;
  assert.equal(finding.cause, "instrumentation-reentry");
  assert.equal(finding.confidence, "high");
  assert.match(finding.blame[0].name, /AgentLauncher\$1\.loadClass/);
  assert.match(content[0].text, /fix here: AgentLauncher\$1\.loadClass/);
});

test("reads in its working directory, and nowhere else", async () => {
  const inside = await client.callTool({ name: "diagnose", arguments: { paths: ["trace.txt"] } });
  assert.equal(inside.structuredContent.findings[0].cause, "instrumentation-reentry");
  const outside = await client.callTool({ name: "diagnose", arguments: { paths: ["../self-call/trace.txt"] } });
  assert.equal(outside.isError, true);
});

test("explains a cause", async () => {
  const { content } = await client.callTool({ name: "explain", arguments: { id: "instrumentation-reentry" } });
  assert.match(content[0].text, /^# instrumentation-reentry: /);
});

test("reads no files when it is started in the home directory", async (t) => {
  const other = new Client({ name: "checks", version: "1" });
  const home = join(corpus, "self-call");
  await other.connect(new StdioClientTransport({ command: "whyloop", args: ["mcp"], cwd: home, env: { HOME: home } }));
  t.after(() => other.close());
  const { content } = await other.callTool({ name: "diagnose", arguments: { paths: ["trace.txt"] } });
  assert.match(content[0].text, /reads no files/);
});
