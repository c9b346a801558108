import { make, part } from "./dom";
import type { Control, Setting } from "./protocol";

const keyOf = ({ kind, name, value }: Setting): string => `${kind} ${typeof value} ${name}`;

/** The sliders, switches and text boxes for what a controller reads. */
export class Controls {
  readonly #box = part("controls", HTMLDivElement);
  /** Only what the user or an example has set, so that other properties keep their saved values. */
  #settings = new Map<string, Setting>();
  #rows = new Map<string, { row: HTMLElement; control: Control }>();

  constructor(private readonly onChange: (control: Control) => void) {}

  get settings(): Setting[] {
    return [...this.#settings.values()];
  }

  set settings(settings: Setting[]) {
    this.#settings = new Map(settings.map((setting) => [keyOf(setting), setting]));
    this.show([]);
  }

  /** Leaves alone the rows that stay, since one may be in the user's hand. */
  show(controls: Control[]): void {
    const wanted = new Map(controls.map((control) => [keyOf(control), control]));
    for (const [key, { row, control }] of this.#rows) {
      if (wanted.get(key)?.title !== control.title) {
        row.remove();
        this.#rows.delete(key);
      }
    }
    for (const [key, control] of wanted) {
      const row = this.#rows.get(key)?.row ?? this.#box.appendChild(this.#row(key, control));
      this.#rows.set(key, { row, control });
    }
  }

  #row(key: string, control: Control): HTMLElement {
    const { kind, name, title } = control;
    const { value, min, max } = this.#settings.get(key) ?? control;
    const set = (value: Setting["value"], min = 0, max = 0): void => {
      this.#settings.set(key, { kind, name, value, min, max });
      this.onChange(this.#rows.get(key)?.control ?? control);
    };
    const caption = make("span", {}, title);
    if (typeof value === "number") {
      return make("div", { className: "control" }, caption, ...slider(title, value, min, max, set));
    }
    const box = make(
      "input",
      typeof value === "boolean" ? { type: "checkbox", role: "switch", checked: value } : { value },
    );
    box.onchange = () => set(typeof value === "boolean" ? box.checked : box.value);
    return make("label", { className: "control" }, caption, box);
  }
}

/** A slider and a box for its number. Typing a number beyond the slider's range widens that. */
function slider(
  title: string,
  value: number,
  min: number,
  max: number,
  set: (value: number, min: number, max: number) => void,
): HTMLInputElement[] {
  const range = make("input", { type: "range", ariaLabel: title });
  const box = make("input", { type: "number", step: "any", ariaLabel: `${title}, as a number`, value: String(value) });
  let [low, high] = min < max ? [min, max] : [-1, 1];
  const place = (value: number): void => {
    const reach = 10 ** Math.ceil(Math.log10(Math.abs(value) || 1));
    [low, high] = [value < low ? -reach : low, value > high ? reach : high];
    const step = 10 ** Math.floor(Math.log10((high - low) / 100));
    Object.assign(range, { min: low, max: high, step, value });
  };
  place(value);
  range.oninput = () => {
    box.value = range.value;
    set(range.valueAsNumber, low, high);
  };
  box.oninput = () => {
    if (Number.isFinite(Math.fround(box.valueAsNumber))) {
      place(box.valueAsNumber);
      set(box.valueAsNumber, low, high);
    }
  };
  return [range, box];
}
