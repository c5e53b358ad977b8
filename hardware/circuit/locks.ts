// A lock on its own supply. It meets the prop only at the relay's contacts.
import * as shapes from "./shapes.tsx";
import { DiagramStep } from "./step.ts";

export const LOCKS = ["maglock", "solenoid"] as const;
export type Lock = (typeof LOCKS)[number];

const NOTES: Readonly<Record<Lock, string>> = {
  maglock:
    "Powered means locked. The relay or S6 cuts the power. Run: stumbles settings set lock held",
  solenoid:
    "A pulse of power opens it. Left on, it would overheat. Run: stumbles settings set lock pulse",
};

export function lockStep(lock: Lock): DiagramStep {
  const notes = [
    NOTES[lock],
    "PS1 is a second adapter: never the one that runs the prop. Use wire of 20 AWG or thicker.",
    "Fit D4 at the lock, with its band to +. Do not join the supply's − to the prop's GND.",
  ];
  const step = new DiagramStep(
    `A ${lock}. Never on a door that people need to get out`,
    notes,
    270,
  );
  const supply = step.add("PS1", "supply", shapes.block(90, [], ["+", "", "", "−"]), [30, 90]);
  const fuse = step.add("F1", "fuse", shapes.fuse("right"), [170, 90]);
  const shape = shapes.block(110, ["", "COM"], ["NO", "", "NC"]);
  const terminal = step.show("J1", shape, [480, 50], "on the prop");
  const flyback = step.add("D4", "flyback", shapes.diode("up"), [720, 210]);
  const coil = step.add("M1", lock, shapes.coil("down"), [850, 130], lock);

  if (lock === "maglock") {
    const release = step.add("S6", "release", shapes.closedSwitch("right"), [320, 90], "release");
    step.chain(supply("+"), fuse, release, terminal("COM"));
    step.wire(terminal("NC"), flyback("band"));
  } else {
    step.chain(supply("+"), fuse, terminal("COM"));
    step.wire(terminal("NO"), flyback("band"), [720, 50]);
  }
  step.wire(flyback("band"), coil("+"));
  step.chain(coil("−"), flyback("anode"), supply("−"));
  return step;
}
