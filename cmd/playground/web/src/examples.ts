import boatController from "../../../../corpus/examples/boat/controller.lua";
import boatModel from "../../../../corpus/examples/boat/model.lua";
import submarineController from "../../../../corpus/examples/submarine/controller.lua";
import submarineModel from "../../../../corpus/examples/submarine/model.lua";
import turretController from "../../../../corpus/examples/turret/controller.lua";
import turretModel from "../../../../corpus/examples/turret/model.lua";
import chaseCamera from "../examples/chase-camera.lua";
import headlamp from "../examples/headlamp.lua";
import sentry from "../examples/sentry.lua";
import type { Draft } from "./draft";
import type { Setting } from "./protocol";

export const models = new Map([
  ["None", ""],
  ["Boat", boatModel],
  ["Turret", turretModel],
  ["Submarine", submarineModel],
]);

export function draftOf(code: string, model = "", ...settings: Setting[]): Draft {
  return { code, profile: "", block: 0, model, settings, edited: false };
}

function property(name: string, value: number, max: number): Setting {
  return { kind: "property", name, value, min: 0, max };
}

const gain = property("Gain", 1, 5);

export const firstExample = draftOf(
  boatController.replace("shortest(course - heading)", "course - heading"),
  boatModel,
  property("Course", 30, 360),
  gain,
);

export const examples = new Map([
  ["Stormworks: a boat, with a bug", firstExample],
  ["LÖVR: a headlamp, with a bug", draftOf(headlamp)],
  ["nanos world: a sentry, with a bug", draftOf(sentry)],
  ["controlMath: a chase camera, with a bug", draftOf(chaseCamera)],
  ["Stormworks: a turret to tune", draftOf(turretController, turretModel, gain)],
  ["Stormworks: a submarine to tune", draftOf(submarineController, submarineModel, property("Depth", 30, 100), gain)],
]);
