// Takes the paste page's main path in Firefox, and prints what it saw as JSON.
// Usage: node firefox.js FIREFOX URL TRACE FILE...

import { readFile } from "node:fs/promises";
import { argv } from "node:process";
import puppeteer from "puppeteer-core";

const [executablePath, url, trace, ...files] = argv.slice(2);
const patience = 120_000;

const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: patience });
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(patience);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));

  /** @param {string} text */
  const statusIs = (text) => page.waitForFunction((want) => document.getElementById("status")?.textContent === want, {}, text);
  /** @param {string} selector */
  const texts = (selector) => page.$$eval(selector, (found) => found.map((element) => element.textContent));
  /** @param {import("puppeteer-core").KeyInput} key */
  const control = async (key) => {
    await page.keyboard.down("Control");
    await page.keyboard.press(key);
    await page.keyboard.up("Control");
  };

  await page.goto(url);
  await page.click("#examples button");
  await statusIs("1 finding.");

  await page.click("#trace");
  await page.evaluate((text) => navigator.clipboard.writeText(text), await readFile(trace, "utf8"));
  await control("v");
  await page.waitForSelector("#both", { visible: true });
  await statusIs("1 finding.");
  const pasted = await texts(".blame.first .frame");
  const drawn = await page.$eval(".picture .ring", (ring) => ring.getBoundingClientRect().width > 100);

  await (await page.$("input#file"))?.uploadFile(...files);
  await statusIs(`${files.length} findings.`);
  const named = await texts(".file code");

  await page.click("#undo");
  await statusIs("1 finding.");
  await page.click("#copy");
  await statusIs("Copied as Markdown.");
  await page.click("#trace");
  await control("v");
  await page.waitForSelector("#both", { visible: true });
  const ticket = await page.$eval("textarea#trace", (box) => box.value);

  console.log(JSON.stringify({ pasted, drawn, named, ticket, errors }));
} finally {
  await browser.close();
}
