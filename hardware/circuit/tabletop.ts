// The steps that every prop needs.
import { BUTTONS, type Button } from "../../firmware/engine/terms.ts";
import * as shapes from "./shapes.tsx";
import { ABOVE, BELOW, LEFT, RIGHT, DiagramStep, type Pin, type PinUses } from "./step.ts";

const SHIFTER_PINS = "1OE 1A 1Y 2OE 2A 2Y GND 3Y 3A 3OE 4Y 4A 4OE VCC".split(" ");
const PLAYER_PINS =
  "VCC RX TX DAC_R DAC_L SPK1 GND SPK2 IO1 GND IO2 ADKEY1 ADKEY2 USB+ USB− BUSY".split(" ");

export const socketOf = (button: Button): string => `J${5 + BUTTONS.indexOf(button)}`;

/**
 * U2 runs one diode below the rail. There 3.3 V is a high to it, and its output is a high to the
 * LEDs, at any voltage that USB may give. A 74AHCT125 is specified only from 4.5 V.
 */
function levelShifter(step: DiagramStep, dataPin: string): Pin {
  const shifter = step.add("U2", "shifter", shapes.dualInline(170, SHIFTER_PINS), [380, 50]);
  const pullDown = step.add("R1", "r10k", shapes.resistor("down"), [150, 90]);
  const bypass = step.add("C2", "bypass", shapes.capacitor("down"), [690, 50]);
  const load = step.add("R12", "r1k", shapes.resistor("down"), [780, 50]);
  const dropper = step.add("D8", "dropper", shapes.diode("up"), [870, 130]);
  const series = step.add("R2", "r330", shapes.resistor("down"), [30, 360]);

  step.chain(shifter("14: VCC"), bypass("lead 1"), load("lead 1"), dropper("band"));
  step.tie(dropper("anode"), "5V", BELOW);
  for (const part of [bypass, load]) step.tie(part("lead 2"), "GND", BELOW);
  // The three unused gates are tied down too, since a floating input can oscillate.
  for (const pin of ["1: 1OE", "4: 2OE", "5: 2A", "7: GND"]) step.tie(shifter(pin), "GND", LEFT);
  for (const pin of ["9: 3A", "10: 3OE", "12: 4A", "13: 4OE"]) step.tie(shifter(pin), "GND", RIGHT);
  step.chain(step.boardPin(dataPin, [60, 90]), pullDown("lead 1"), shifter("2: 1A"));
  step.tie(pullDown("lead 2"), "GND", BELOW);
  step.wire(shifter("3: 1Y"), series("lead 1"), [250, 130], [250, 335], [30, 335]);
  return series("lead 2");
}

export function buttons(pins: PinUses): DiagramStep {
  const notes = [
    "U2 is seen from above, notch up. The bar in D8's symbol is the band on its body.",
    "J5 to J9 take the buttons' cables. Their pins are numbered, and drawn out of order.",
  ];
  const step = new DiagramStep("Buttons and lights", notes, 640);
  let previous = levelShifter(step, pins["LED data"]);
  BUTTONS.forEach((button, index) => {
    const x = 120 + index * 170;
    const socket = step.add(socketOf(button), "xh5", shapes.buttonSocket, [x, 490], button);
    if (index === 0) step.wire(previous, socket("2: DIN"), [30, 490]);
    else step.wire(previous, socket("2: DIN"));
    const pin = step.boardPin(pins[`${button} button`], [x + 26, 394]);
    step.wire(pin, socket("1: SW"));
    step.tie(socket("3: 5V"), "5V", ABOVE);
    step.tie(socket("5: GND"), "GND", BELOW);
    previous = socket("4: DOUT");
  });
  return step;
}

/** Each signal has a resistor, because the board and the player can have power without the other. */
export function sound(pins: PinUses): DiagramStep {
  const notes = [
    "U3 is seen from the card's side, notch up. The card goes in at the bottom edge.",
    "The speaker plugs into J10. Neither of its wires may touch GND.",
  ];
  const step = new DiagramStep("Sound", notes, 370);
  const player = step.add("U3", "player", shapes.dualInline(220, PLAYER_PINS), [450, 50]);
  const toPlayer = step.add("R3", "r1k", shapes.resistor("right"), [160, 90]);
  const fromPlayer = step.add("R13", "r1k", shapes.resistor("right"), [260, 130]);
  const busy = step.add("R14", "r1k", shapes.resistor("right"), [730, 50]);
  const shape = shapes.block(70, [], ["1", "", "2"]);
  const speaker = step.add("J10", "xh2", shape, [190, 250], "speaker");

  step.tie(player("1: VCC"), "5V", LEFT);
  step.tie(player("7: GND"), "GND", LEFT);
  step.tie(player("10: GND"), "GND", RIGHT);
  step.chain(step.boardPin(pins["to the player"], [70, 90]), toPlayer, player("2: RX"));
  step.chain(step.boardPin(pins["from the player"], [70, 130]), fromPlayer, player("3: TX"));
  step.wire(step.boardPin(pins["player busy"], [900, 50]), busy("lead 2"));
  step.wire(busy("lead 1"), player("16: BUSY"));
  step.wire(player("6: SPK1"), speaker("1"));
  step.wire(player("8: SPK2"), speaker("2"));
  return step;
}
