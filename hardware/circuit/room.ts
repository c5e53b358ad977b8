// The steps that an escape room adds.
import * as shapes from "./shapes.tsx";
import { BELOW, LEFT, RIGHT, DiagramStep, type Pin, type PinUses } from "./step.ts";

/** The pull-down holds the output off while the pin floats: at power-on, reset and upload. */
function pulledDown(step: DiagramStep, ref: string, pin: string, y: number): Pin {
  const pullDown = step.add(ref, "r10k", shapes.resistor("down"), [170, y]);
  step.wire(step.boardPin(pin, [80, y]), pullDown("lead 1"));
  step.tie(pullDown("lead 2"), "GND", BELOW);
  return pullDown("lead 1");
}

export function lockRelay(pins: PinUses): DiagramStep {
  const notes = [
    "R4 keeps the lock shut while the board starts. The bar in a diode's symbol is the band on its body.",
    "Flat face toward you and legs down, a PN2222A reads E, B, C. A P2N2222A reads C, B, E.",
    "Find K1's pins with a meter: the coil reads about 63 Ω, and COM to NC reads 0 Ω.",
  ];
  const step = new DiagramStep("Lock relay", notes, 400);
  const pin = pulledDown(step, "R4", pins["solved output"], 230);
  const base = step.add("R5", "r1k", shapes.resistor("right"), [250, 230]);
  const transistor = step.add("Q1", "transistor", shapes.npn, [390, 230]);
  const flyback = step.add("D1", "flyback", shapes.diode("up"), [430, 130]);
  const contacts = ["NO", "COM", "NC"];
  const relayShape = shapes.block(150, ["coil 1", "", "coil 2"], contacts);
  const relay = step.add("K1", "relay", relayShape, [580, 50]);
  const terminal = step.add("J1", "terminal3", shapes.block(80, contacts, []), [840, 50], "lock");

  step.chain(pin, base, transistor("base"));
  step.tie(transistor("emitter"), "GND", BELOW);
  step.chain(transistor("collector"), flyback("anode"), relay("coil 2"));
  step.chain(step.rail("5V", [330, 50]), flyback("band"), relay("coil 1"));
  for (const contact of contacts) step.wire(relay(contact), terminal(contact));
  return step;
}

export function strikeOutput(pins: PinUses): DiagramStep {
  const notes = [
    "J2 is an isolated contact that closes on a strike: up to 24 V DC and 400 mA, either way round.",
    "A dot on U4 marks pin 1. D10 takes the kick of a buzzer's coil, and goes in either way round.",
  ];
  const step = new DiagramStep("Strike output", notes, 220);
  const pin = pulledDown(step, "R6", pins["strike output"], 50);
  const series = step.add("R7", "r330", shapes.resistor("right"), [260, 50]);
  const shape = shapes.dualInline(200, ["anode", "cathode", "out", "out"]);
  const photorelay = step.add("U4", "photorelay", shape, [470, 50]);
  const suppressor = step.add("D10", "suppressor", shapes.suppressor("down"), [750, 50]);
  const poles = shapes.block(60, ["1", "", "2"], []);
  const terminal = step.add("J2", "terminal2", poles, [870, 50], "strike");

  step.chain(pin, series, photorelay("1: anode"));
  step.tie(photorelay("2: cathode"), "GND", LEFT);
  step.chain(photorelay("4: out"), suppressor("lead 1"), terminal("1"));
  step.wire(photorelay("3: out"), suppressor("lead 2"), [710, 90], [710, 130]);
  step.wire(suppressor("lead 2"), terminal("2"));
  return step;
}

const INPUT_PARTS = [
  { input: "reset", clamp: "D2", series: "R8", pullUp: "R9", filter: "C3", terminal: "J3" },
  { input: "disable", clamp: "D3", series: "R10", pullUp: "R11", filter: "C4", terminal: "J4" },
] as const;

/** The capacitor is on the cable's side of the resistor, so test mode never shorts it. */
export function inputs(pins: PinUses): DiagramStep {
  const note = "Connect only a switch or a relay contact to J3 and J4, never a voltage.";
  const step = new DiagramStep("Reset and disable inputs", [note], 450);
  INPUT_PARTS.forEach((refs, index) => {
    const y = 110 + index * 220;
    const clamp = step.add(refs.clamp, "clamp", shapes.diode("up"), [190, y]);
    const series = step.add(refs.series, "r1k", shapes.resistor("right"), [310, y]);
    const pullUp = step.add(refs.pullUp, "r10k", shapes.resistor("up"), [480, y]);
    const filter = step.add(refs.filter, "bypass", shapes.capacitor("down"), [600, y]);
    const shape = shapes.block(80, ["IN", "GND"], []);
    const terminal = step.add(refs.terminal, "terminal2", shape, [840, y], refs.input);

    const pin = step.boardPin(pins[`${refs.input} input`], [80, y]);
    step.chain(pin, clamp("anode"), series, pullUp("lead 1"), filter("lead 1"), terminal("IN"));
    step.chain(step.boardPin(pins["3.3 V"], [80, y - 80]), clamp("band"), pullUp("lead 2"));
    step.tie(filter("lead 2"), "GND", RIGHT);
    step.tie(terminal("GND"), "GND", LEFT);
  });
  return step;
}
