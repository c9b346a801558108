// Builds and serves the playground as a user would, and opens it in Chromium.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

/** Generous, for a busy machine. Nothing waits this long unless a test fails. */
const patience = 120_000;

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert(path, "put chromium on PATH, or its full path in CHROMIUM");
  return path;
}

export const scratch = mkdtempSync(join(tmpdir(), "gimbal-playground-"));
const cleanUps: (() => unknown)[] = [() => rmSync(scratch, { recursive: true })];
let browser: Browser;
let address = "";

before(async () => {
  // "go run" would leave its child behind when it is ended.
  const program = join(scratch, "playground.exe");
  execFileSync("go", ["build", "-o", program, ".."], { stdio: "inherit" });
  const server = spawn(program, ["-port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  cleanUps.unshift(() => server.kill());
  for await (const line of createInterface({ input: server.stdout })) {
    address = line.slice(line.indexOf("http://"));
    break;
  }
  assert.match(address, /^http:\/\/127\.0\.0\.1:/);
  browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  cleanUps.unshift(() => browser.close());
});

after(async () => {
  for (const cleanUp of cleanUps) {
    await cleanUp();
  }
});

/** A test on a newly opened page with empty storage. It also fails on a page error, or a request to another host. */
export function visit(name: string, steps: (page: Page) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const troubles: string[] = [];
    context.setDefaultTimeout(patience);
    context.on("weberror", (error) => troubles.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    context.on("request", (request) => request.url().includes(address) || troubles.push(request.url()));
    try {
      const page = await context.newPage();
      await page.goto(address);
      await shows(page, "#summary", /finding/);
      await steps(page);
    } finally {
      await context.close();
      assert.deepEqual(troubles, []);
    }
  });
}

/** Waits until a part of the page has some text. */
export async function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  try {
    await page.locator(selector).filter({ hasText: text }).first().waitFor();
  } catch {
    assert.fail(`${selector} lacks ${text}; it has: ${await page.locator(selector).allTextContents()}`);
  }
}

export async function replaceScript(page: Page, code: string): Promise<void> {
  await page.getByRole("textbox", { name: "Lua script" }).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function dropFile(page: Page, name: string, bytes: Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...bytes] },
  );
  await page.dispatchEvent("#lua .cm-content", "drop", { dataTransfer });
}
