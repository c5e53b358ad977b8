// The least that plays a game, to try with no circuit board: no guards, and nothing for a room.
import type { BoardName } from "../firmware/boards/index.ts";
import { BUTTONS } from "../firmware/engine/terms.ts";
import { circuitOf, type Part } from "./pcb/circuit.ts";

/** The board and any diode for it, the level shifter, and the sound. */
const FROM_CARRIER = "U1 D5 U2 D8 R12 C2 R1 R2 U3 R3 R13 R14 C7 C8 J10".split(" ");

export function breadboardCircuit(board: BoardName): Part[] {
  const carrier = circuitOf(board);
  // With no jumper, what it would take from USB is the rail.
  const fromUsb = carrier.find(({ ref }) => ref === "JP1")?.pins[1];
  const kept = carrier
    .filter(({ ref }) => FROM_CARRIER.includes(ref))
    .map((part) => {
      const pins = Object.entries(part.pins).map(([pin, net]) => [
        pin,
        net === fromUsb ? "+5V" : net,
      ]);
      return { ...part, pins: Object.fromEntries(pins) };
    });
  const switches = BUTTONS.map((name, index): Part => ({
    ref: `S${index + 1}`,
    item: "button",
    pins: { 1: name.toUpperCase(), 2: "GND" },
  }));
  const strip: Part = {
    ref: "LED1",
    item: "strip",
    pins: { "5V": "+5V", DIN: "DIN_1", GND: "GND" },
  };
  return [...kept, ...switches, strip];
}
