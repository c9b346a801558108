// What the user is working on, as the browser keeps it and as a link carries it.
import { fromBase64, toBase64 } from "./dom";
import type { DroppedFile, Script, Setting } from "./protocol";

export interface Draft extends Script {
  model: string;
  settings: Setting[];
  /** The user has changed the script or the model, so that it exists nowhere else. */
  edited: boolean;
}

/** The working draft, the edited one that it replaced, and the XML file that its script came from. */
type Slot = "draft" | "earlier" | "vehicle";

function isSetting(data: Partial<Setting> | null): data is Setting {
  const isKind = data?.kind === "input" || data?.kind === "property";
  const isValue = ["number", "boolean", "string"].includes(typeof data?.value);
  return isKind && isValue && typeof data.name === "string" && [data.min, data.max].every(Number.isFinite);
}

/** Takes from a link or from storage only what has the right type. */
function toDraft(data: Partial<Record<keyof Draft, unknown>> | null | undefined): Draft | undefined {
  if (typeof data?.code !== "string") {
    return undefined;
  }
  return {
    code: data.code,
    profile: typeof data.profile === "string" ? data.profile : "",
    block: Number.isInteger(data.block) ? Number(data.block) : 0,
    model: typeof data.model === "string" ? data.model : "",
    settings: Array.isArray(data.settings) ? data.settings.filter(isSetting) : [],
    edited: data.edited === true,
  };
}

function read(slot: Slot): Record<string, unknown> | null {
  try {
    return JSON.parse(localStorage.getItem(`gimbal.${slot}`) ?? "null");
  } catch {
    return null;
  }
}

export function storedDraft(slot: "draft" | "earlier"): Draft | undefined {
  return toDraft(read(slot));
}

export function storedVehicle(): DroppedFile | undefined {
  const { name, data } = read("vehicle") ?? {};
  return typeof name === "string" && typeof data === "string" ? { name, data } : undefined;
}

/** Reports whether the browser kept it. It may have no room, or allow no storage. */
export function store(slot: Slot, value: Draft | DroppedFile | null): boolean {
  try {
    localStorage.setItem(`gimbal.${slot}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const fragmentStart = "#script=";

/** A fragment never reaches the server. This one is JSON, deflated, in URL-safe base 64. */
export async function linkTo({ code, profile, model, settings }: Draft): Promise<string> {
  const json = new Blob([JSON.stringify({ code, profile, model, settings })]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const text = toBase64(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(fragmentStart + text, location.href).href;
}

export function isLink(fragment: string): boolean {
  return fragment.startsWith(fragmentStart);
}

export async function fromLink(fragment: string): Promise<Draft> {
  const mostBytes = 4 << 20;
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      size += chunk.length;
      size > mostBytes ? out.error() : out.enqueue(chunk);
    },
  });
  let draft: Draft | undefined;
  try {
    const packed = new Blob([
      fromBase64(fragment.slice(fragmentStart.length).replaceAll("-", "+").replaceAll("_", "/")),
    ]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    draft = toDraft(await new Response(json).json());
  } catch {
    // Each step fails in its own words, and the cause is the same.
  }
  if (!draft) {
    throw new Error(size > mostBytes ? "The link holds more than 4 MiB." : "The link is damaged, or was cut short.");
  }
  return { ...draft, block: 0, edited: false };
}
