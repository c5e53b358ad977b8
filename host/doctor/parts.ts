// What to try when a button, the LEDs or the player is at fault, with this prop's own pins.
import type { Wiring } from "../../firmware/boards/index.ts";
import { BUTTONS, type Button } from "../../firmware/engine/terms.ts";
import type { Fault, Problem } from "../../firmware/prop/messages.ts";

/** Something that is wrong, and what most likely mends it, the likeliest first. */
export interface Finding {
  readonly what: string;
  readonly fixes: readonly string[];
}

const CHAIN_ORDER = BUTTONS.join(", ");

export const NO_ADAPTER: Finding = {
  what: "The 12 V adapter is out, so the lights, the voice and the relay are dead.",
  fixes: ["Plug the adapter into J11 and the wall. With no adapter, move the jumper JP1 to USB."],
};

/** A fault of the status or the self-test: its kind, and any subject after a dash, as `stuck-up`. */
export function explainFault(fault: string, { buttons, player }: Wiring): Finding {
  const [kind, button] = fault.split("-") as [string, Button];
  const findings: Record<string, Finding> = {
    adapter: NO_ADAPTER,
    stuck: {
      what: `The ${button} button is stuck closed.`,
      fixes: [
        "See that its cap moves freely, and that nothing presses on it.",
        `On a switch with three tabs, use COM and NO. NC keeps ${buttons[button]} low.`,
        `Look for a short from ${buttons[button]} to ground.`,
      ],
    },
    dead: {
      what: `The ${button} button did not answer.`,
      fixes: [
        `Check that its switch joins ${buttons[button]} to ground. The LED's tabs are not the switch's.`,
        `If it stayed dark, check its LED and the one before it in the chain: ${CHAIN_ORDER}.`,
      ],
    },
    chatter: {
      what: `The ${button} button opens and closes by itself, so the prop ignores it.`,
      fixes: [
        `Look for a loose joint between ${buttons[button]}, the switch and ground.`,
        "Keep its wires away from the lock's and the speaker's, or replace the switch.",
      ],
    },
    player: {
      what: "The DFPlayer does not answer.",
      fixes: [
        `Check that ${player.tx} goes through its resistor to the player's RX, and ${player.rx} to its TX.`,
        `Check that ${player.busy} goes to BUSY, and that the player has 5 V and ground.`,
        "Some players say nothing without a card, so see that one is in.",
      ],
    },
    card: {
      what: "The DFPlayer has no card, or cannot read it.",
      fixes: [
        "Push the card in until it clicks.",
        "Use a card of up to 32 GB, formatted as FAT32, and fill it with `stumbles card DIR`.",
      ],
    },
    language: {
      what: "The card lacks a clip in the prop's language, so it played in the card's own.",
      fixes: [
        "An older card has only one language. Write it again with `stumbles card DIR`.",
        "A theme's intro, clue and nudges need a recording in each language, such as in clips/de.",
      ],
    },
    storage: {
      what: "The prop cannot write to its flash, so a power cut would lose settings and games.",
      fixes: [
        "Run `stumbles flash`, which tidies Storage and names any file that is in the way.",
        "If that does not help, the flash may be worn: export the settings to a spare board.",
      ],
    },
  };
  // Newer firmware may have faults that are not known here.
  return findings[kind] ?? { what: `The prop reports the fault ${fault}.`, fixes: [] };
}

const allDead = ({ pixels, buttons }: Wiring): Finding => ({
  what: "No button answered.",
  fixes: [
    "Press each button while it is lit. The test waits 6 s for each.",
    `If none lit, check 5 V, ground, and the way from ${pixels.pin} through the level shifter to ` +
      "DIN of the up button's LED.",
    "If they lit, check the ground wire that the switches share, and their own wires: " +
      `${BUTTONS.map((button) => `${button} to ${buttons[button]}`).join(", ")}.`,
  ],
});

function swapped(problems: readonly Problem[], { buttons }: Wiring): Finding {
  const pairs = problems.map(({ subject, found }) => [subject, found] as [Button, Button]);
  const moves = pairs.map(
    ([asked, heard]) => `the ${asked} button's wire from ${buttons[heard]} to ${buttons[asked]}`,
  );
  return {
    what: `Buttons are swapped: ${pairs.map(([asked, heard]) => `${heard} answered for ${asked}`).join(", ")}.`,
    fixes: [
      `Move ${moves.join(", and ")}.`,
      `If the lit button was not the one named, chain the LEDs in the order ${CHAIN_ORDER}.`,
    ],
  };
}

const noColor = ({ pixels }: Wiring): Finding => ({
  what: "Red or green was not seen on up, left or right.",
  fixes: [
    "Press the button that has the named color. The test waits 6 s for each.",
    `If the colors ran across buttons, count the LEDs: the prop expects ${pixels.perButton} in ` +
      "each. Put your number in a config file as `pixels: { perButton: N }`, and flash it.",
    "LEDs with a fourth, white channel (RGBW) do not work.",
  ],
});

const otherOrder = (found: string, { pixels }: Wiring): Finding => ({
  what: `The LEDs take their colors in the order ${found}, but are sent ${pixels.order}.`,
  fixes: [
    `Put \`pixels: { order: ${found} }\` in your config file, or in a new one, and run ` +
      "`stumbles flash --config FILE`.",
  ],
});

const missingClips = (clips: readonly Problem[], { player }: Wiring): Finding => ({
  what: `These clips did not play: ${clips.map(({ subject }) => subject).join(", ")}.`,
  fixes: [
    "Write the card again with `stumbles card DIR`.",
    `If you did hear them, check the wire from the player's BUSY to ${player.busy}.`,
  ],
});

/** One finding for each cause, where the self-test gives one problem for each symptom. */
export function explainProblems(problems: readonly Problem[], wiring: Wiring): Finding[] {
  const ofKind = (kind: Problem["problem"]): Problem[] =>
    problems.filter(({ problem }) => problem === kind);
  const asFaults = (kind: "stuck" | "dead" | "player" | "card"): Finding[] =>
    ofKind(kind).map(({ subject }) => explainFault(`${kind}-${subject}`, wiring));
  return [
    ...asFaults("stuck"),
    ...(ofKind("dead").length === BUTTONS.length ? [allDead(wiring)] : asFaults("dead")),
    ...(ofKind("swapped").length > 0 ? [swapped(ofKind("swapped"), wiring)] : []),
    ...ofKind("order").map(({ found }) => (found ? otherOrder(found, wiring) : noColor(wiring))),
    ...asFaults("player"),
    ...asFaults("card"),
    ...(ofKind("clip").length > 0 ? [missingClips(ofKind("clip"), wiring)] : []),
  ];
}

/** Less those that only follow from another: with no adapter, the player has no supply. */
export function rootFaults(faults: Fault[]): Fault[] {
  const isOfSound = (fault: Fault): boolean => fault === "player" || fault === "card";
  return faults.includes("adapter") ? faults.filter((fault) => !isOfSound(fault)) : faults;
}
