import type { Button } from "../engine/terms.ts";
import type { InputName, OutputName } from "../prop/messages.ts";

export type ColorOrder = "RGB" | "RBG" | "GRB" | "GBR" | "BRG" | "BGR";

/** How a prop is wired. Pins go by their Espruino names. */
export interface Wiring {
  /** Each closes to ground. */
  readonly buttons: Readonly<Record<Button, string>>;
  /** Each closes to ground. */
  readonly inputs: Readonly<Record<InputName, string>>;
  readonly outputs: Readonly<
    Record<OutputName, { readonly pin: string; readonly activeHigh: boolean }>
  >;
  /** One chain, through the buttons in the order up, left, right, down, stumble. */
  readonly pixels: { readonly pin: string; readonly order: ColorOrder; readonly perButton: number };
  /** `tx` and `rx` are the board's own, so `tx` goes to the player's RX. */
  readonly player: {
    readonly serial: string;
    readonly tx: string;
    readonly rx: string;
    readonly busy: string;
  };
}

/** Whether a maker's own wiring has taken this pin. */
export function usesPin(wiring: Wiring, pin: string): boolean {
  const values = Object.values<string>;
  return [wiring.pixels.pin, wiring.outputs.solved.pin, wiring.outputs.strike.pin]
    .concat(values(wiring.buttons), values(wiring.inputs), values(wiring.player))
    .includes(pin);
}

/** A stretch of flash that starts on a page boundary, and whose pages hold nothing else. */
export interface FlashArea {
  readonly address: number;
  readonly bytes: number;
}

export interface Board {
  readonly name: string;
  /** The port that carries commands. */
  readonly hostPort: "USB" | "Serial1";
  readonly wiring: Wiring;
  /** A room's carrier pulls it low while its adapter is out. An older one leaves it open. */
  readonly adapterSense: string;
  readonly journal: {
    readonly banks: readonly [number, number];
    /** Where the banks are pages of Storage, the file that covers them and so keeps Storage out. */
    readonly reserveFile?: string;
  };
}

/** The Storage file in which `stumbles flash --config` leaves a whole `Wiring`, as JSON. */
export const WIRING_FILE = "stumbles.json";
