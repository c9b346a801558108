import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { go } from "@codemirror/lang-go";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Extent } from "./protocol";

// The colours are the style sheet's, so that they follow the system's choice of light or dark.
const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: tags.string, color: "var(--string)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--number)" },
  { tag: [tags.typeName, tags.standard(tags.variableName)], color: "var(--accent)" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const panel = { background: "var(--panel)", color: "var(--ink)" };

const theme = EditorView.theme({
  ".cm-scroller": { fontFamily: "var(--code)" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { ...panel, color: "var(--quiet)", borderColor: "var(--rule)" },
  ".cm-panels, .cm-button, .cm-textfield": panel,
  ".cm-tooltip": { ...panel, border: "1px solid var(--rule)", maxWidth: "min(560px, 92vw)" },
  ".cm-units": { padding: "4px 8px", whiteSpace: "pre-line" },
  ".cm-searchMatch, &.cm-focused .cm-matchingBracket": { background: "var(--selected)" },
});

const setPaired = StateEffect.define<Extent[]>();
const pairedLine = Decoration.line({ class: "paired" });

const paired = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes, newDoc }) {
    const extents = effects.find((effect) => effect.is(setPaired))?.value as Extent[] | undefined;
    if (!extents) {
      return marks.map(changes);
    }
    const lines: Range<Decoration>[] = [];
    for (const { from, to } of extents) {
      for (let line = newDoc.lineAt(from).number; line <= newDoc.lineAt(to).number; line++) {
        lines.push(pairedLine.range(newDoc.line(line).from));
      }
    }
    return Decoration.set(lines, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Shades the lines of some functions, and may bring the last into view, which holds the body if the first wraps it. */
export function markPaired(view: EditorView, extents: Extent[], reveal: boolean): void {
  view.dispatch({ effects: setPaired.of(extents) });
  const last = extents.at(-1);
  if (reveal && last) {
    // scrollIntoView would move the page too, and on a phone that hides the editor being typed in.
    view.scrollDOM.scrollTop = view.lineBlockAt(last.from).top - view.scrollDOM.clientHeight / 4;
  }
}

function newEditor(parent: HTMLElement, label: string, extensions: Extension): EditorView {
  return new EditorView({
    parent,
    extensions: [
      extensions,
      lineNumbers(),
      highlightSpecialChars(),
      bracketMatching(),
      syntaxHighlighting(highlighting),
      theme,
      paired,
      // Tab is left to move the focus, and Mod-Enter to run the script.
      keymap.of([...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"), ...historyKeymap, ...searchKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
    ],
  });
}

export function luaEditor(parent: HTMLElement, label: string, extensions: Extension): EditorView {
  return newEditor(parent, label, [
    StreamLanguage.define(lua),
    history(),
    indentOnInput(),
    EditorView.lineWrapping,
    extensions,
  ]);
}

export function goViewer(parent: HTMLElement, extensions: Extension): EditorView {
  const noKeyboard = EditorView.contentAttributes.of({ inputmode: "none" });
  return newEditor(parent, "Generated Go", [go(), EditorState.readOnly.of(true), noKeyboard, extensions]);
}

export function setText(view: EditorView, text: string): void {
  if (text !== view.state.doc.toString()) {
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text }, selection: { anchor: 0 } });
  }
}
