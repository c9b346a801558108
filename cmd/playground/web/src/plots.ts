import uPlot from "uplot";
import { make, part } from "./dom";
import type { Trace } from "./protocol";

export const ticksPerSecond = 60;

/** A plot shows the last minute, and at least ten seconds, so that its axis does not race at the start. */
const mostTicks = 60 * ticksPerSecond;
const fewestSeconds = 10;
const height = 96;

const colour = (name: string) => (): string => getComputedStyle(document.body).getPropertyValue(name);

/** uPlot's own line hides a gap by clipping, which leaves the false stroke where a gap is narrower than a pixel. */
const brokenLine: uPlot.Series.PathBuilder = (chart, series, first, last) => {
  const stroke = new Path2D();
  let isJoined = false;
  for (let i = first; i <= last; i++) {
    const [time, value] = [chart.data[0][i], chart.data[series]?.[i]];
    const isPoint = time !== undefined && typeof value === "number";
    if (isPoint) {
      stroke[isJoined ? "lineTo" : "moveTo"](chart.valToPos(time, "x", true), chart.valToPos(value, "y", true));
    }
    isJoined = isPoint;
  }
  return { stroke };
};

class Plot {
  readonly #value = make("output", { className: "end", ariaLive: "off" });
  readonly #nan = make("span", { className: "failed" });
  readonly figure: HTMLElement;
  readonly #chart: uPlot;
  readonly #seconds: number[] = [];
  readonly #values: (number | null)[] = [];

  constructor({ title, isBool }: Trace) {
    const caption = make("figcaption", { className: "bar" }, title, this.#nan, this.#value);
    this.figure = make("figure", { className: "plot" }, caption);
    const rule = { stroke: colour("--rule"), width: 1 };
    const axis = { stroke: colour("--quiet"), grid: rule, ticks: { ...rule, size: 3 }, gap: 2 };
    const options: uPlot.Options = {
      width: 0,
      height,
      padding: [6, 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_, first, last) => [first < 1 ? 0 : first, Math.max(last, fewestSeconds)] },
        y: isBool ? { range: [-0.1, 1.1] } : {},
      },
      axes: [
        { ...axis, size: 22, values: (_, seconds) => seconds.map((time) => `${time} s`) },
        { ...axis, size: 52, space: 20, ...(isBool && { splits: [0, 1], values: ["off", "on"] }) },
      ],
      series: [{}, { stroke: colour("--accent"), width: 1.5, paths: brokenLine, points: { show: false } }],
    };
    this.#chart = new uPlot(options, [[], []], this.figure);
  }

  add({ values, last, firstNaN }: Trace, lastTick: number): void {
    this.#seconds.push(...values.map((_, i) => (lastTick - values.length + 1 + i) / ticksPerSecond));
    this.#values.push(...values);
    for (const list of [this.#seconds, this.#values]) {
      list.splice(0, list.length - mostTicks);
    }
    this.#value.textContent = last;
    if (firstNaN && !this.#nan.textContent) {
      this.#nan.textContent = `first NaN at tick ${firstNaN}`;
    }
  }

  draw(): void {
    this.#chart.batch(() => {
      if (this.#chart.width !== this.figure.clientWidth) {
        this.#chart.setSize({ width: this.figure.clientWidth, height });
      }
      this.#chart.setData([this.#seconds, this.#values]);
    });
  }

  destroy(): void {
    this.#chart.destroy();
    this.figure.remove();
  }
}

/** A plot against time for each channel in use. */
export class Plots {
  readonly #box = part("plots", HTMLDivElement);
  readonly #plots = new Map<string, Plot>();

  constructor() {
    const redraw = () => this.#draw();
    new ResizeObserver(redraw).observe(this.#box);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
    addEventListener("scroll", redraw, { capture: true, passive: true });
  }

  add(traces: Trace[], lastTick: number): void {
    traces.forEach((trace, index) => {
      let plot = this.#plots.get(trace.title);
      if (!plot) {
        plot = new Plot(trace);
        this.#plots.set(trace.title, plot);
        this.#box.insertBefore(plot.figure, this.#box.children[index] ?? null);
      }
      plot.add(trace, lastTick);
    });
    this.#draw();
  }

  clear(): void {
    for (const plot of this.#plots.values()) {
      plot.destroy();
    }
    this.#plots.clear();
  }

  /** A controller may use 128 channels, so only the plots near the window are drawn. */
  #draw(): void {
    const near = [...this.#plots.values()].filter(({ figure }) => {
      const { top, bottom, width } = figure.getBoundingClientRect();
      return width > 0 && bottom > -innerHeight && top < 2 * innerHeight;
    });
    for (const plot of near) {
      plot.draw();
    }
  }
}
