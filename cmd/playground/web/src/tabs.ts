import { part } from "./dom";

const names = ["go", "run"] as const;
export type Tab = (typeof names)[number];

/** The tabs beside the editor. As is usual, they are one stop for the Tab key, and the arrows move between them. */
export class Tabs {
  #current: Tab = "go";

  constructor(private readonly onShow: (tab: Tab) => void) {
    for (const name of names) {
      const button = part(`${name}-tab`, HTMLButtonElement);
      button.onclick = () => this.show(name);
      button.onkeydown = ({ key }) => {
        if (key === "ArrowLeft" || key === "ArrowRight") {
          this.show(name === "go" ? "run" : "go");
          part(`${this.#current}-tab`, HTMLButtonElement).focus();
        }
      };
    }
    this.#mark();
  }

  get current(): Tab {
    return this.#current;
  }

  show(tab: Tab): void {
    this.#current = tab;
    this.#mark();
    this.onShow(tab);
  }

  #mark(): void {
    for (const name of names) {
      const isCurrent = name === this.#current;
      Object.assign(part(`${name}-tab`, HTMLButtonElement), {
        ariaSelected: String(isCurrent),
        tabIndex: isCurrent ? 0 : -1,
      });
      part(`${name}-panel`, HTMLDivElement).hidden = !isCurrent;
    }
  }
}
