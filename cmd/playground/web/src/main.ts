// Joins the parts of the page, and keeps the draft.
import { EditorView } from "@codemirror/view";
import { messageOf, part, say, whenQuiet } from "./dom";
import { type Draft, fromLink, isLink, linkTo, store, storedDraft, storedVehicle } from "./draft";
import { luaEditor, setText } from "./editor";
import { Engine } from "./engine";
import { draftOf, examples, firstExample, models } from "./examples";
import { onFile, readFile } from "./files";
import { Findings } from "./findings";
import { Generated } from "./generated";
import type { DroppedFile, OpenedScript, Script } from "./protocol";
import { Runner } from "./runner";
import { Tabs } from "./tabs";

const exampleChoice = part("example", HTMLSelectElement);
const profileChoice = part("profile", HTMLSelectElement);
const blockChoice = part("block", HTMLSelectElement);
const modelChoice = part("model-choice", HTMLSelectElement);
const notice = part("notice", HTMLDivElement);
const linkBox = part("link", HTMLInputElement);
const earlierOption = new Option("Your earlier text");
const editedOption = new Option("Your own");

const checkSeconds = 60;
const checker = new Engine(checkSeconds);
let profile = "";
let block = 0;
let blocks: OpenedScript[] = [];
let edited = false;
let isLoading = false;

const script = (): Script => ({ code: lua.state.doc.toString(), profile, block });
const draft = (): Draft => ({
  ...script(),
  model: model.state.doc.toString(),
  settings: runner.controls.settings,
  edited,
});

const findings = new Findings(checker, () => lua, script);
const generated = new Generated(checker, () => lua, script);
const runner = new Runner(script, () => model.state.doc.toString(), save);

const refresh = whenQuiet(150, async () => {
  const report = await findings.refresh();
  if (report) {
    runner.isController = report.isController;
  }
  if (tabs.current === "go") {
    await generated.refresh();
  }
});
const tabs = new Tabs((tab) => tab === "go" && refresh());

const lua: EditorView = luaEditor(part("lua", HTMLDivElement), "Lua script", [
  findings.extension(),
  EditorView.updateListener.of(({ docChanged, selectionSet }) => {
    if (docChanged) {
      afterEdit();
      refresh();
    } else if (selectionSet) {
      generated.follow("lua");
    }
  }),
]);
const model: EditorView = luaEditor(
  part("model", HTMLDivElement),
  "Model",
  EditorView.updateListener.of(({ docChanged }) => docChanged && afterEdit()),
);

function afterEdit(): void {
  showModelChoice();
  if (!isLoading) {
    edited = true;
    runner.outdate();
    save();
  }
}

function save(): void {
  if (!store("draft", draft())) {
    tell("This browser does not keep the text, so it will be lost on a reload.", true);
  }
}

function tell(text: string, failed = false, link = ""): void {
  notice.hidden = !text;
  Object.assign(linkBox, { value: link, hidden: !link });
  say(part("notice-text", HTMLSpanElement), text, failed);
}

function showModelChoice(): void {
  const text = model.state.doc.toString();
  const [name] = [...models].find(([, code]) => code === text) ?? [editedOption.value];
  editedOption.hidden = name !== editedOption.value;
  modelChoice.value = name;
}

/** Replaces the draft. One that exists nowhere else can be had back from the list of examples. */
function load(next: Draft): void {
  if (edited) {
    store("earlier", { ...draft(), block: 0 });
  }
  earlierOption.hidden = !storedDraft("earlier");
  isLoading = true;
  ({ profile, block, edited } = next);
  setText(lua, next.code);
  setText(model, next.model);
  isLoading = false;
  lua.scrollDOM.scrollTop = 0;
  runner.controls.settings = next.settings;
  runner.forget();
  showChoices();
  tell("");
  save();
  refresh();
}

function showChoices(): void {
  profileChoice.value = profile;
  blockChoice.hidden = block === 0 || blocks.length === 0;
  blockChoice.selectedIndex = block - 1;
  showModelChoice();
}

function useVehicle(file: DroppedFile, scripts: OpenedScript[]): void {
  checker.vehicle = file;
  runner.engine.vehicle = file;
  blocks = scripts;
  blockChoice.replaceChildren(...scripts.map(({ title }) => new Option(title)));
}

function loadOpened(opened: OpenedScript | undefined): void {
  if (opened) {
    load({ ...draftOf(opened.code), block: opened.block });
  }
}

async function openFile(picked: File): Promise<void> {
  const file = await readFile(picked);
  const scripts = await checker.call("open", file);
  const isVehicle = scripts.some((opened) => opened.block > 0);
  if (isVehicle) {
    useVehicle(file, scripts);
    // A large vehicle must not take the room that the text needs.
    const mostStored = 2 << 20;
    store("vehicle", null);
    store("vehicle", file.data.length < mostStored ? file : null);
  }
  loadOpened(scripts[0]);
  if (scripts.length > 1) {
    tell(`${file.name} holds ${scripts.length} scripts. Choose among them in the list above.`);
  }
}

async function openLink(): Promise<void> {
  const fragment = location.hash;
  if (isLink(fragment)) {
    // Or a reload would undo what is typed from now on.
    history.replaceState(null, "", location.pathname + location.search);
    load(await fromLink(fragment));
    tell("This script came from a link. It runs only when you ask.");
  }
}

async function share(): Promise<void> {
  const link = await linkTo(draft());
  tell("This link holds the script:", false, link);
  linkBox.focus();
  linkBox.select();
  const copied = () => tell("Copied. This link holds the script:", false, link);
  await navigator.clipboard?.writeText(link).then(copied, () => {});
}

async function start(): Promise<void> {
  const first = storedDraft("draft") ?? firstExample;
  const vehicle = first.block ? storedVehicle() : undefined;
  checker.vehicle = vehicle;
  load({ ...first, block: vehicle ? first.block : 0 });
  await openLink().catch(complain);
  const profiles = await checker.call("profiles", {});
  profileChoice.append(...profiles.map(({ name, title }) => new Option(title, name)));
  if (vehicle) {
    useVehicle(vehicle, await checker.call("open", vehicle));
  }
  showChoices();
}

function complain(error: unknown): void {
  tell(messageOf(error), true);
}

exampleChoice.append(...[...examples.keys()].map((title) => new Option(title)), earlierOption);
exampleChoice.onchange = () => {
  const chosen =
    exampleChoice.value === earlierOption.value ? storedDraft("earlier") : examples.get(exampleChoice.value);
  if (chosen) {
    load(chosen);
  }
};
// The list keeps its place while it has the focus, so that the arrow keys can go through it.
exampleChoice.onblur = () => {
  exampleChoice.value = "";
};
modelChoice.append(...[...models.keys()].map((name) => new Option(name)), editedOption);
modelChoice.onchange = () => {
  if (!editedOption.hidden) {
    store("earlier", { ...draft(), block: 0 });
    earlierOption.hidden = false;
  }
  setText(model, models.get(modelChoice.value) ?? model.state.doc.toString());
  runner.forget();
};
profileChoice.onchange = () => {
  profile = profileChoice.value;
  runner.outdate();
  save();
  refresh();
};
blockChoice.onchange = () => loadOpened(blocks[blockChoice.selectedIndex]);
part("share", HTMLButtonElement).onclick = () => share().catch(complain);
part("notice-close", HTMLButtonElement).onclick = () => tell("");
onFile((file) => openFile(file).catch(complain));
addEventListener("hashchange", () => openLink().catch(complain));
addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (key === "Enter" && (ctrlKey || metaKey)) {
    tabs.show("run");
    runner.toggle();
  }
});
start().catch(complain);
