// A worker runs the Go engine, and answers each message in turn.
import type { FromWorker, ToWorker } from "./protocol";

declare global {
  /** From Go's wasm_exec.js. */
  class Go {
    importObject: WebAssembly.Imports;
    run(instance: WebAssembly.Instance): Promise<void>;
  }
  function gimbalCall(method: string, request: string): string;
  var gimbalPrint: (line: string) => void;
}

const reply = (message: FromWorker): void => postMessage(message);

globalThis.gimbalPrint = (printed) => reply({ printed });

async function handle(message: ToWorker): Promise<FromWorker> {
  if ("method" in message) {
    return JSON.parse(gimbalCall(message.method, JSON.stringify(message.request)));
  }
  await import(new URL("wasm_exec.js", import.meta.url).href);
  const go = new Go();
  void go.run(await WebAssembly.instantiate(message.engine, go.importObject));
  return { result: null };
}

function explain(crash: unknown): string {
  return crash instanceof RangeError
    ? "stack overflow: the calls nest more deeply than a browser allows"
    : `gimbal stopped, perhaps for want of memory: ${crash}`;
}

addEventListener("message", (event: MessageEvent<ToWorker>) => {
  handle(event.data).then(reply, (crash) => reply({ crash: explain(crash) }));
});
