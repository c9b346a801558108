import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { dropFile, press, replaceScript, scratch, shows, visit } from "./browser";

const showRun = (page: Page) => page.getByRole("tab", { name: "Run" }).click();
const plotted = (title: string) => `.plot:has-text("${title}") output`;

visit("a bug is typed, seen and fixed, and its Go is read", async (page) => {
  await replaceScript(page, "-- né 🧭\nfunction tilt(a) return math.sin(a) end\n\nfunction lean()\n");
  await page.keyboard.type("return math.cos(90) end");
  await shows(page, "#findings", /Line 5 warning: .*degrees.*\[angle-unit\].*For example: /);
  await shows(page, "#lua .cm-lintRange-warning", /^90$/);
  await press(page, /^Fix: /);
  await shows(page, "#lua .cm-line", "return math.cos(math.rad(90)) end");
  await shows(page, "#summary", "No findings");

  await shows(page, "#go .paired", "func Lean() float64");
  await page.locator("#go .cm-line", { hasText: "func Tilt(a float64) float64" }).click();
  await shows(page, "#lua .paired", "function tilt(a)");
  assert.equal(await page.locator("#lua .paired").count(), 1);

  const downloading = page.waitForEvent("download");
  await press(page, "Download the package");
  await (await downloading).saveAs(join(scratch, "script.zip"));
  assert.match(readFileSync(join(scratch, "script.zip"), "latin1"), /^PK.*script\/go\.mod.*script\/script\.gen\.go/s);

  await replaceScript(page, "local roll = math.asin(0.5 * ...)\nreturn\nroll");
  await shows(page, "#at-cursor", /roll: .*radians/);
  await page.locator("#lua .cm-line", { hasText: /^roll$/ }).hover({ position: { x: 18, y: 8 } });
  await shows(page, ".cm-units", /roll: .*radians/);
});

visit("the boat goes the long way round, is fixed, and is steered", async (page) => {
  await shows(page, "#summary", "1 finding, as Stormworks");
  await showRun(page);
  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play");
  await shows(page, "#run-status", /tick 1800, in the model: model.lua:\d+: the boat turned 29\d degrees/);

  await press(page, /^Fix: /);
  await shows(page, "#summary", "No findings");
  await press(page, "Step");
  await shows(page, "#clock", "Tick 1,");
  await shows(page, plotted("Heading"), /^(319|320)/);
  await page.getByRole("slider", { name: "Course" }).fill("100");
  await press(page, "Play");
  await shows(page, "#printed", /on course: turned 1\d\d degrees where 140 were needed/);
  await press(page, "Pause");
  await shows(page, plotted("Heading"), /^(99|100)(\.|$)/);
  const bow = await page.locator("#monitor").evaluate((canvas: HTMLCanvasElement) => {
    return [...(canvas.getContext("2d")?.getImageData(58, 50, 1, 1).data ?? [])];
  });
  assert.deepEqual(bow, [255, 255, 255, 255]);
  await press(page, "Reset");
  await shows(page, "#clock", "Tick 0,");
});

visit("an endless loop is stopped, and the text survives a reload", async (page) => {
  await replaceScript(page, 'print("looping")\nwhile true do end');
  await shows(page, "#summary", "as plain Lua");
  await page.keyboard.press("ControlOrMeta+Enter");
  await shows(page, "#printed", "looping");
  await press(page, "Stop");
  await shows(page, "#run-status", "Stopped.");

  await replaceScript(page, "local function f(n) return 1 + f(n + 1) end\nf(1)");
  await press(page, "Run");
  await shows(page, "#run-status", "stack overflow");
  await replaceScript(page, 'print(7 // 2, ("x"):rep(3))');
  await press(page, "Run");
  await shows(page, "#printed", "3\txxx");

  await page.reload();
  await shows(page, "#lua .cm-content", 'print(7 // 2, ("x"):rep(3))');
});

visit("a link holds the script, which stays text and waits to be run", async (page) => {
  const markup = "<img src=x id=injected>";
  await replaceScript(page, `-- ${markup}\nfunction f() end\nprint("${markup}")\nerror("${markup}")`);
  await press(page, "Share");
  await shows(page, "#notice", "This link holds the script");
  const link = await page.getByLabel("Link to this script").inputValue();
  assert.match(link, /\/#script=[\w-]+$/);

  await replaceScript(page, "-- my own work");
  await page.goto("about:blank");
  await page.goto(link);
  await shows(page, "#go .cm-content", markup);
  await showRun(page);
  await shows(page, "#run-status", "Run shows what the script prints.");
  assert.equal(await page.locator("#printed").textContent(), "");
  await press(page, "Run");
  await shows(page, "#run-status", `script.lua:4: ${markup}`);
  await shows(page, "#printed", markup);
  assert.equal(await page.locator("#injected").count(), 0);

  await page.getByLabel("Load an example").selectOption("Your earlier text");
  await shows(page, "#lua .cm-content", /^-- my own work$/);
  await page.goto(link.slice(0, -10));
  await shows(page, "#notice", "The link is damaged");
  await shows(page, "#lua .cm-content", /^-- my own work$/);
});

visit("each engine's example has its bug, and runs", async (page) => {
  await showRun(page);
  for (const [title, engine, rule, printed] of [
    ["LÖVR: a headlamp", "LÖVR", "angle-unit", /got:\s+-0\.89/],
    ["nanos world: a sentry", "nanos world", "angle-unit", /got:\s+Vector\(X = 1\.00/],
    ["controlMath: a chase camera", "controlMath", "lerp-across-seam", /aircraft 194, camera 2[0-9]{2}/],
  ] as const) {
    await page.getByLabel("Load an example").selectOption(`${title}, with a bug`);
    await shows(page, "#summary", new RegExp(`^1 finding, as .*${engine}`));
    await shows(page, "#findings", `[${rule}]`);
    await press(page, "Run");
    await shows(page, "#printed", printed);
  }
  await page.getByLabel("Engine").selectOption("love");
  await shows(page, "#summary", "as LÖVE");
});

const controllerXML = `<microprocessor name="Mixer"><nodes><n component_id="1"><node label="Lever" mode="1" type="1"/></n></nodes>
<group><components><c type="34"><object id="2" n="Scale"><v value="3"/></object></c>
<c type="40"><object id="3" count="1"><in1 component_id="1"/></object></c>
<c type="56"><object id="4" script='function onDraw() end'/></c>
<c type="56"><object id="5" script='scale = property.getNumber("Scale")
function onTick() output.setNumber(1, input.getBool(1) and 0 &lt; 1 and input.getNumber(1) * scale or input.getNumber(1)) end'>
<in1 component_id="3"/></object></c></components><components_bridge><c type="2"><object id="1"/></c></components_bridge></group>
</microprocessor>`;

visit(
  "dropped files open, and a controller in XML has its pins and properties, on a phone",
  async (page) => {
    await dropFile(page, "notepad.lua", Buffer.from("\ufeffprint('été')\r\n", "utf16le"));
    await shows(page, "#lua .cm-content", /^print\('été'\)$/);
    await dropFile(page, "photo.png", Buffer.from("\x89PNG\0\0"));
    await shows(page, "#notice", "photo.png: it holds NUL bytes");

    await dropFile(page, "mixer.xml", Buffer.from(controllerXML));
    await page.getByLabel("Script in the XML file").selectOption("2. Mixer");
    await page.reload();
    await shows(page, "#lua .cm-content", "0 < 1");
    await shows(page, "#summary", "as Stormworks");
    await page.getByRole("tab", { name: "Go" }).press("ArrowRight");
    await press(page, "Step");
    await page.getByLabel("input n1: Lever, as a number").fill("5");
    await page.getByRole("switch", { name: "input b1" }).check();
    await press(page, "Step");
    await shows(page, plotted("output n1"), /^15$/);
    // The script keeps what it read at its start, so a new value starts it again.
    await page.getByLabel("Scale, as a number").fill("-2");
    await press(page, "Step");
    await shows(page, plotted("output n1"), /^-10$/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  { viewport: { width: 360, height: 740 }, colorScheme: "dark" },
);
