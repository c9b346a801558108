import { Controls } from "./controls";
import { fromBase64, messageOf, part, say } from "./dom";
import { Engine, Stopped } from "./engine";
import { Plots, ticksPerSecond } from "./plots";
import type { Progress, Script } from "./protocol";

const mostPrintedLines = 2100;

/** A slow script falls behind the clock, rather than have each step take longer than the last. */
const longestStepSeconds = 0.1;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

/** Runs a plain script, or steps a controller, in a worker of its own. Nothing runs until a button is pressed. */
export class Runner {
  readonly engine = new Engine();
  readonly controls: Controls;

  readonly #plots = new Plots();
  readonly #play = part("play", HTMLButtonElement);
  readonly #status = part("run-status", HTMLParagraphElement);
  readonly #clock = part("clock", HTMLSpanElement);
  readonly #printed = part("printed", HTMLPreElement);
  readonly #monitor = part("monitor", HTMLCanvasElement);
  readonly #screen = part("screen", HTMLSelectElement);
  readonly #speed = part("speed", HTMLSelectElement);

  #isController = false;
  /** Whether the worker holds a controller that can go on. */
  #isStarted = false;
  #isPlaying = false;
  /** The ticks that Step has asked for. */
  #steps = 0;
  /** Whether a loop of calls to the worker is under way. */
  #isBusy = false;

  constructor(
    private readonly script: () => Script,
    private readonly model: () => string,
    onSetting: () => void,
  ) {
    this.controls = new Controls(({ readAtLoad }) => {
      this.#isStarted &&= !readAtLoad;
      onSetting();
    });
    this.engine.onPrint = (line) => this.#print(line);
    this.#play.onclick = () => this.toggle();
    this.#screen.onchange = () => this.#reset();
    part("step", HTMLButtonElement).onclick = () => this.#step();
    part("reset", HTMLButtonElement).onclick = () => this.#reset();
    part("stop", HTMLButtonElement).onclick = () => this.#stop();
    this.#setPlaying(false);
    this.#reset();
  }

  set isController(isController: boolean) {
    part("run-panel", HTMLDivElement).classList.toggle("plain", !isController);
    if (isController !== this.#isController) {
      this.#isController = isController;
      this.forget();
    }
  }

  toggle(): void {
    this.#setPlaying(!this.#isPlaying || !this.#isController);
    void this.#work();
  }

  /** Ends the run of a text that has been edited. What it gave stays in view, to compare with. */
  outdate(): void {
    if (this.#isStarted || this.#isBusy) {
      this.#halt();
      say(this.#status, "The text has changed, so the next run starts from the beginning.");
    }
  }

  /** Ends the run, and removes all that it gave. */
  forget(): void {
    this.#halt();
    this.#reset();
  }

  #halt(): void {
    this.#isStarted = false;
    this.#steps = 0;
    this.#setPlaying(false);
    if (this.#isBusy) {
      this.engine.stop();
    }
  }

  #stop(): void {
    this.#halt();
    say(this.#status, "Stopped.");
  }

  #step(): void {
    this.#setPlaying(false);
    this.#steps++;
    void this.#work();
  }

  #reset(): void {
    this.#isStarted = false;
    this.#clear();
    if (!this.#isPlaying) {
      const advice = "Play or Step shows a slider or a switch for each channel and property that the script reads.";
      say(this.#status, this.#isController ? advice : "Run shows what the script prints.");
    }
  }

  #clear(): void {
    const [width = 96, height = 96] = this.#screen.value.split("x").map(Number);
    Object.assign(this.#monitor, { width, height });
    this.#monitor.parentElement?.classList.toggle("wide", width > 96);
    this.#plots.clear();
    this.#printed.replaceChildren();
    this.#printed.hidden = true;
    this.#showTick(0);
  }

  #setPlaying(isPlaying: boolean): void {
    this.#isPlaying = isPlaying;
    const playOrPause = isPlaying ? "Pause" : "Play";
    this.#play.textContent = this.#isController ? playOrPause : "Run";
  }

  async #work(): Promise<void> {
    if (this.#isBusy) {
      return;
    }
    this.#isBusy = true;
    try {
      await (this.#isController ? this.#runController() : this.#runPlain());
    } catch (error) {
      if (!(error instanceof Stopped)) {
        this.#end(messageOf(error), true);
      }
    }
    this.#isBusy = false;
    // The user may have asked for more while a stopped loop was winding up.
    if (this.#isPlaying || this.#steps > 0) {
      void this.#work();
    }
  }

  #end(message: string, failed: boolean): void {
    this.#isStarted = false;
    this.#steps = 0;
    this.#setPlaying(false);
    say(this.#status, message, failed);
  }

  async #runPlain(): Promise<void> {
    this.#clear();
    say(this.#status, "Running…");
    await this.engine.call("run", this.script());
    this.#end(this.#printed.hidden ? "Finished, and printed nothing." : "Finished.", false);
  }

  async #runController(): Promise<void> {
    let owed = 0;
    for (let last = await nextFrame(); this.#isPlaying || this.#steps > 0; ) {
      const ticks = Math.floor(owed) + this.#steps;
      owed %= 1;
      this.#steps = 0;
      if (ticks > 0) {
        await this.#advance(ticks);
      }
      const now = await nextFrame();
      if (this.#isPlaying) {
        owed += Math.min((now - last) / 1000, longestStepSeconds) * ticksPerSecond * Number(this.#speed.value);
      }
      last = now;
    }
  }

  async #advance(ticks: number): Promise<void> {
    if (!this.#isStarted) {
      this.#clear();
      say(this.#status, "");
      this.#isStarted = true;
      const { width, height } = this.#monitor;
      const settings = this.controls.settings;
      await this.engine.call("start", { ...this.script(), model: this.model(), settings, width, height });
    }
    const progress = await this.engine.call("advance", { ticks, settings: this.controls.settings });
    if (this.#isStarted) {
      this.#show(progress);
    }
  }

  #show({ tick, controls, traces, frame, end, failed }: Progress): void {
    const pixels = new Uint8ClampedArray(fromBase64(frame).buffer);
    this.#monitor.getContext("2d")?.putImageData(new ImageData(pixels, this.#monitor.width), 0, 0);
    this.#showTick(tick);
    this.controls.show(controls);
    this.#plots.add(traces, tick);
    if (end) {
      this.#end(end, failed);
    }
  }

  #showTick(tick: number): void {
    this.#clock.textContent = `Tick ${tick}, ${(tick / ticksPerSecond).toFixed(1)} s`;
  }

  #print(line: string): void {
    const log = this.#printed;
    if (this.#isController && !log.dataset.scrolling) {
      log.dataset.scrolling = "soon";
      void nextFrame().then(() => {
        delete log.dataset.scrolling;
        log.scrollTop = log.scrollHeight;
      });
    }
    log.hidden = false;
    log.append(`${line}\n`);
    if (log.childNodes.length > mostPrintedLines) {
      log.firstChild?.remove();
    }
  }
}
