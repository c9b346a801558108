// The messages of the Go package internal/service, and those between the page and a worker.

/** A part of a text, in UTF-16 units. */
export interface Extent {
  from: number;
  to: number;
}

export interface Script {
  code: string;
  /** Empty to detect it. */
  profile: string;
  /** From 1, the script of the opened XML file whose wires and properties this one has; or 0. */
  block: number;
}

export interface Note extends Extent {
  /** 0 for a place outside the script. */
  line: number;
  message: string;
}

export interface Fix {
  title: string;
  edits: (Extent & { insert: string })[];
}

export interface Finding extends Note {
  rule: string;
  severity: "hint" | "warning" | "error";
  notes: Note[];
  witness: string;
  help: string;
  fix: Fix | null;
}

export interface Report {
  profile: string;
  isController: boolean;
  findings: Finding[];
}

export interface Pair {
  lua: Extent;
  go: Extent;
}

export interface DroppedFile {
  name: string;
  /** Base 64. */
  data: string;
}

export interface OpenedScript {
  title: string;
  code: string;
  block: number;
}

export interface Setting {
  kind: "input" | "property";
  name: string;
  value: number | boolean | string;
  /** A slider's range. The two are equal if none is known. */
  min: number;
  max: number;
}

export interface Control extends Setting {
  title: string;
  readAtLoad: boolean;
}

export interface Trace {
  title: string;
  isBool: boolean;
  values: (number | null)[];
  last: string;
  firstNaN: number;
}

export interface Progress {
  tick: number;
  controls: Control[];
  traces: Trace[];
  /** RGBA, in base 64. */
  frame: string;
  end: string;
  failed: boolean;
}

type Nothing = Record<string, never>;

/** The request and the result of each method. */
export interface Methods {
  profiles: [Nothing, { name: string; title: string }[]];
  open: [DroppedFile, OpenedScript[]];
  check: [Script, Report];
  hover: [Script & { offset: number }, Note | null];
  generate: [Script, { source: string; warnings: string[]; pairs: Pair[] }];
  download: [Script, string];
  run: [Script, Nothing];
  start: [Script & { model: string; settings: Setting[]; width: number; height: number }, Nothing];
  advance: [{ ticks: number; settings: Setting[] }, Progress];
}

export type ToWorker = { engine: WebAssembly.Module } | { method: keyof Methods; request: unknown };

export type FromWorker = { printed: string } | { crash: string } | { error: string } | { result: unknown };
