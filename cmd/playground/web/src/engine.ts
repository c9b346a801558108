import type { DroppedFile, FromWorker, Methods, ToWorker } from "./protocol";

/** What a call fails with when {@link Engine.stop} ends it. */
export class Stopped extends Error {}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch("engine.bin");
  if (!response.ok || !response.body) {
    throw new Error(`engine.bin could not be loaded: status ${response.status}`);
  }
  const bytes = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** gimbal in a worker. It takes calls in turn, and starts a new worker when the last has been ended. */
export class Engine {
  /** The XML file that scripts may belong to. */
  vehicle: DroppedFile | undefined;
  onPrint: (line: string) => void = () => {};

  #worker: Worker | undefined;
  #workersVehicle: DroppedFile | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #stops = 0;
  #abandon: (reason: Error) => void = () => {};

  /** @param patience After how many seconds a call is ended, or 0 for never. */
  constructor(private readonly patience = 0) {}

  call<M extends keyof Methods>(method: M, request: Methods[M][0]): Promise<Methods[M][1]> {
    const stops = this.#stops;
    const result = this.#turn.then(async () => {
      compiled ??= compile();
      const engine = await compiled;
      if (stops !== this.#stops) {
        throw new Stopped();
      }
      return this.#exchange(await this.#prepare(engine), { method, request });
    });
    this.#turn = result.catch(() => {});
    return result as Promise<Methods[M][1]>;
  }

  /** Ends the call in hand, and those that wait. */
  stop(): void {
    this.#stops++;
    this.#end(new Stopped());
  }

  async #prepare(engine: WebAssembly.Module): Promise<Worker> {
    let worker = this.#worker;
    if (!worker) {
      worker = new Worker("worker.js", { type: "module" });
      this.#worker = worker;
      await this.#exchange(worker, { engine });
    }
    if (this.vehicle && this.vehicle !== this.#workersVehicle) {
      this.#workersVehicle = this.vehicle;
      await this.#exchange(worker, { method: "open", request: this.vehicle });
    }
    return worker;
  }

  #exchange(worker: Worker, message: ToWorker): Promise<unknown> {
    const tooSlow = (): void => this.#end(new Error(`gimbal gave up after ${this.patience} seconds`));
    const timer = this.patience ? setTimeout(tooSlow, this.patience * 1000) : undefined;
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.onerror = (event) => this.#end(new Error(`the worker failed: ${event.message ?? "it did not load"}`));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("printed" in data) {
          this.onPrint(data.printed);
        } else if ("crash" in data) {
          this.#end(new Error(data.crash));
        } else if ("error" in data) {
          reject(new Error(data.error));
        } else {
          resolve(data.result);
        }
      };
      worker.postMessage(message);
    }).finally(() => clearTimeout(timer));
  }

  #end(reason: Error): void {
    if (this.#worker) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
    }
    this.#worker = undefined;
    this.#workersVehicle = undefined;
    this.#abandon(reason);
  }
}
