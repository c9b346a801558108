import type { Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fromBase64, make, messageOf, part, say } from "./dom";
import { goViewer, markPaired, setText } from "./editor";
import type { Engine } from "./engine";
import type { Extent, Pair, Script } from "./protocol";

/** Shows the script's Go, with the function under either side's cursor marked on both. */
export class Generated {
  readonly #box = part("go", HTMLDivElement);
  readonly #status = part("go-status", HTMLSpanElement);
  readonly #download = part("download", HTMLButtonElement);
  readonly #go = goViewer(
    this.#box,
    EditorView.updateListener.of((update) => update.selectionSet && !update.docChanged && this.follow("go")),
  );
  #pairs: Pair[] = [];
  /** The Lua that the pairs' offsets count in. */
  #compiled: Text | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly lua: () => EditorView,
    private readonly script: () => Script,
  ) {
    this.#download.onclick = () => this.#save();
  }

  async refresh(): Promise<void> {
    const text = this.lua().state.doc;
    let failed = false;
    try {
      const { source, warnings, pairs } = await this.engine.call("generate", this.script());
      setText(this.#go, source);
      say(this.#status, warnings.join("\n"));
      this.#pairs = pairs;
      this.#compiled = text;
    } catch (error) {
      failed = true;
      this.#pairs = [];
      say(this.#status, messageOf(error), true);
    }
    this.#box.classList.toggle("stale", failed);
    this.#download.disabled = failed;
    this.follow("lua");
  }

  follow(side: keyof Pair): void {
    const lua = this.lua();
    const { head } = (side === "lua" ? lua : this.#go).state.selection.main;
    const pairs = lua.state.doc === this.#compiled ? this.#pairs : [];
    const length = ({ from, to }: Extent) => to - from;
    const [innermost] = pairs
      .filter((pair) => pair[side].from <= head && head <= pair[side].to)
      .sort((a, b) => length(a.lua) - length(b.lua));
    const copies = pairs.filter((pair) => pair.lua.from === innermost?.lua.from).map((pair) => pair.go);
    markPaired(lua, innermost ? [innermost.lua] : [], side === "go");
    markPaired(this.#go, copies, side === "lua");
  }

  async #save(): Promise<void> {
    try {
      const zip = fromBase64(await this.engine.call("download", this.script()));
      const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
      make("a", { href, download: "script.zip" }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    } catch (error) {
      say(this.#status, messageOf(error), true);
    }
  }
}
