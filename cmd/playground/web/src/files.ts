import { part, toBase64 } from "./dom";
import type { DroppedFile } from "./protocol";

/** The largest vehicles are a few times smaller. */
const mostBytes = 32 << 20;

/** Calls back with each file that the user opens, or drops anywhere on the page. */
export function onFile(take: (file: File) => void): void {
  const picker = part("file", HTMLInputElement);
  part("open", HTMLButtonElement).onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) {
      take(file);
    }
  };
  const drag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) {
      return;
    }
    // The editor would paste the file's text at the pointer.
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) {
      take(file);
    }
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, drag, { capture: true });
  }
}

/** Keeps the bytes, so that gimbal decodes them as it does on the command line. */
export async function readFile(file: File): Promise<DroppedFile> {
  if (file.size > mostBytes) {
    throw new Error(`${file.name} is larger than the playground's limit of ${mostBytes >> 20} MiB.`);
  }
  return { name: file.name, data: toBase64(new Uint8Array(await file.arrayBuffer())) };
}
