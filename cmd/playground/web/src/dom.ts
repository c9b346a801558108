/** Returns an element of index.html. */
export function part<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) {
    throw new Error(`the page has no ${type.name} #${id}`);
  }
  return element;
}

/** Makes an element. A string child is always text, so nothing in a script can become markup. */
export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<Omit<HTMLElementTagNameMap[K], "innerHTML" | "outerHTML">> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function say(element: HTMLElement, text: string, failed = false): void {
  element.textContent = text;
  element.classList.toggle("failed", failed);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns a function that does some work once the calls to it pause, and never twice at a time. */
export function whenQuiet(milliseconds: number, work: () => Promise<void>): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let turn = Promise.resolve();
  let waiting = false;
  const enqueue = (): void => {
    if (!waiting) {
      waiting = true;
      turn = turn.then(() => {
        waiting = false;
        return work();
      });
    }
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(enqueue, milliseconds);
  };
}

export function toBase64(bytes: Uint8Array): string {
  const argumentsAtOnce = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += argumentsAtOnce) {
    text += String.fromCharCode(...bytes.subarray(at, at + argumentsAtOnce));
  }
  return btoa(text);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    bytes[at] = text.charCodeAt(at);
  }
  return bytes;
}
