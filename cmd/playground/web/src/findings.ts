import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text, TransactionSpec } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { make, messageOf, part, say, whenQuiet } from "./dom";
import type { Engine } from "./engine";
import type { Finding, Fix, Note, Report, Script } from "./protocol";

/** The list has the first so many. The editor marks them all. */
const mostListed = 100;

/** Shows what the linter says of the script: in the editor, in a list below it, and of what is under the cursor. */
export class Findings {
  readonly #list = part("findings", HTMLUListElement);
  readonly #summary = part("summary", HTMLSpanElement);
  readonly #atCursor = part("at-cursor", HTMLSpanElement);
  /** The text that the findings' offsets count in. */
  #checked: Text | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly view: () => EditorView,
    private readonly script: () => Script,
  ) {}

  extension(): Extension {
    // A pointer is not needed to learn a unit: the line below the editor follows the cursor.
    const describeCursor = whenQuiet(250, async () => {
      const { head } = this.view().state.selection.main;
      const known = (await this.#knownAt(head)) ?? (head > 0 ? await this.#knownAt(head - 1) : null);
      this.#atCursor.textContent = known?.message ?? "";
    });
    return [
      lintGutter(),
      keymap.of(lintKeymap),
      EditorView.updateListener.of((update) => (update.selectionSet || update.docChanged) && describeCursor()),
      hoverTooltip(async (_, position, side) => {
        const known = await this.#knownAt(side < 0 ? position - 1 : position);
        const create = () => ({ dom: make("div", { className: "cm-units" }, known?.message ?? "") });
        return known && { pos: known.from, end: known.to, above: true, create };
      }),
    ];
  }

  #knownAt(offset: number): Promise<Note | null> {
    return this.engine.call("hover", { ...this.script(), offset }).catch(() => null);
  }

  /** Returns the report, unless there is none or the text has changed meanwhile. */
  async refresh(): Promise<Report | undefined> {
    const text = this.view().state.doc;
    try {
      const report = await this.engine.call("check", this.script());
      if (text !== this.view().state.doc) {
        return undefined;
      }
      this.#checked = text;
      this.#show(report.findings);
      const count = report.findings.length;
      say(this.#summary, `${count || "No"} finding${count === 1 ? "" : "s"}, as ${report.profile}`);
      return report;
    } catch (error) {
      this.#show([]);
      say(this.#summary, messageOf(error), true);
      return undefined;
    }
  }

  #show(findings: Finding[]): void {
    const view = this.view();
    const diagnostics = findings.map((finding) => this.#diagnostic(finding));
    view.dispatch(setDiagnostics(view.state, diagnostics));
    const items = findings.slice(0, mostListed).map((finding) => {
      const item = make("li", { className: `finding ${finding.severity}` }, ...this.#describe(finding));
      const { fix } = finding;
      if (fix) {
        item.append(make("button", { className: "primary", onclick: () => this.#apply(fix) }, `Fix: ${fix.title}`));
      }
      return item;
    });
    this.#list.replaceChildren(...items);
  }

  #diagnostic(finding: Finding): Diagnostic {
    const { from, to, severity, message, fix } = finding;
    return {
      from,
      to,
      severity,
      message,
      renderMessage: () => make("div", { className: `finding ${severity}` }, ...this.#describe(finding)),
      actions: fix ? [{ name: `Fix: ${fix.title}`, apply: () => this.#apply(fix) }] : [],
    };
  }

  #describe(finding: Finding): HTMLElement[] {
    const detail = (...children: (Node | string)[]) => make("p", { className: "detail" }, ...children);
    const rule = make("span", { className: "quiet" }, ` [${finding.rule}]`);
    return [
      make("p", {}, ...this.#place(finding), make("strong", {}, `${finding.severity}: `), finding.message, rule),
      ...finding.notes.map((note) => detail(...this.#place(note), note.message)),
      ...(finding.witness ? [detail(make("b", {}, "For example: "), finding.witness)] : []),
      ...(finding.help ? [detail(make("b", {}, "Help: "), finding.help)] : []),
    ];
  }

  #place({ from, to, line }: Note): (Node | string)[] {
    const onclick = () => this.#whileCurrent({ selection: { anchor: from, head: to } });
    return line ? [make("button", { className: "place", onclick }, `Line ${line}`), " "] : [];
  }

  #apply({ edits }: Fix): void {
    this.#whileCurrent({ changes: edits, selection: { anchor: edits[0]?.from ?? 0 }, userEvent: "input.fix" });
  }

  /** Offsets into an older text would damage the script, and the next check is a moment away. */
  #whileCurrent(transaction: TransactionSpec): void {
    const view = this.view();
    if (view.state.doc === this.#checked) {
      view.dispatch({ ...transaction, scrollIntoView: true });
      view.focus();
    }
  }
}
