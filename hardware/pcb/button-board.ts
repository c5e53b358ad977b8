// The small board at the far end of each button's cable. A cable tie through its two holes holds
// the LED, which is alone on the back, against the button's translucent body.
import { buttonStep } from "../circuit/button.ts";
import { netsOf } from "../circuit/circuit.ts";
import { partsOf } from "../circuit/step.ts";
import { holes, libraryPart, type Design, type Spot } from "./design.ts";
import { pinNames } from "./legends.ts";
import { around, type Xy } from "./plane.ts";

export const BUTTON_BOARD_SIZE: Xy = [26, 26];
const LED_AT: Xy = [13, 4.5];

const TIE_HOLES: Xy[] = [[3.6, 4.5], [22.4, 4.5]]; // prettier-ignore
const SPOTS: Record<string, Spot> = {
  L1: { at: LED_AT, onBack: true, label: [0, 6.2] },
  J14: { at: [8, 13] },
  J15: { at: [4.5, 21.5] },
  C6: { at: [16, 22.5] },
};

export function buttonBoard(): Design {
  const step = buttonStep();
  const nets = netsOf([step]);
  const fitted = partsOf([step]).map((part) => libraryPart(part, SPOTS[part.ref], nets));
  const parts = [...fitted.map(([part]) => part), ...holes(TIE_HOLES)];
  return {
    title: "Button board",
    size: BUTTON_BOARD_SIZE,
    parts,
    netClasses: {
      ...Object.fromEntries(Object.keys(nets).map((net) => [net, "Signal"])),
      "5V": "Power",
      GND: "Ground",
    },
    labels: [
      ...fitted.map(([, label]) => label),
      ...pinNames({ parts }, "J14", ["SW", "DI", "5V", "DO", "G"], 2.2, { onBack: true }),
      { text: "CUT CORNER ^", at: [8.9, 8.7], onBack: true, align: "right" },
    ],
    contactAreas: [],
    keepouts: TIE_HOLES.map((at) => around(at, 4.4)),
  };
}
