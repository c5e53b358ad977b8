// Where the 5V rail comes from: USB or a 12 V adapter, as the jumper JP1 says. No path leads from
// the adapter to a computer's USB port, wherever the jumper is.
import type { Header } from "../../firmware/boards/index.ts";
import * as shapes from "./shapes.tsx";
import { BELOW, LEFT, DiagramStep } from "./step.ts";

export function usbSupply(header: Header): DiagramStep {
  const notes = [
    "A rail is a bare wire across the perfboard. C1's stripe marks its − lead.",
    "JP1's jumper joins pins 1 and 2 for USB, or 2 and 3 for a room's 12 V adapter.",
  ];
  const step = new DiagramStep("Power", notes, 200);
  const shape = shapes.block(140, ["1: USB", "", "3: 12V"], ["", "2: rail"]);
  const selector = step.add("JP1", "selector", shape, [400, 50]);
  const bulk = step.add("C1", "bulk", shapes.electrolytic("down"), [660, 90]);
  const source = step.boardPin(header.fiveVolts, [80, 50]);
  if (header.hasDiode) step.wire(source, selector("1: USB"));
  else {
    const blocker = step.add("D5", "blocker", shapes.diode("right"), [220, 50]);
    step.chain(source, blocker, selector("1: USB"));
  }
  step.chain(selector("2: rail"), bulk("+"), step.rail("5V", [840, 90]));
  step.chain(step.boardPin("GND", [80, 170]), bulk("−"), step.rail("GND", [840, 170]));
  return step;
}

export function adapterSupply(header: Header): DiagramStep {
  const notes = [
    "The bar in a diode's symbol is the band on its body. A dot on U5 marks pin 1. Move JP1's jumper to 12V.",
    header.hasDiode
      ? "D9 runs the board from the rail. The board's own diode keeps that from its USB plug."
      : "A USB cable from J12 runs the board. Never wire the rail to its 5V pin, which would feed a computer.",
  ];
  const step = new DiagramStep("12 V supply", notes, 270);
  const jack = step.add("J11", "jack", shapes.block(90, [], ["center", "", "sleeve"]), [40, 50]);
  const fuse = step.add("F2", "polyfuse", shapes.fuse("right"), [180, 50]);
  const polarity = step.add("D7", "blocker", shapes.diode("right"), [310, 50]);
  const damper = step.add("C5", "damper", shapes.electrolytic("down"), [440, 50]);
  const shape = shapes.block(130, ["1: in", "", "2: GND"], ["3: out"]);
  const regulator = step.add("U5", "regulator", shape, [540, 50]);
  const dropper = step.add("D6", "blocker", shapes.diode("right"), [740, 50]);
  const selector = step.show("JP1", shapes.block(70, ["3: 12V"], []), [870, 50], "power");

  step.chain(jack("center"), fuse, polarity, damper("+"), regulator("1: in"));
  step.chain(jack("sleeve"), damper("−"), regulator("2: GND"));
  step.tie(damper("−"), "GND", BELOW);
  step.chain(regulator("3: out"), dropper, selector("3: 12V"));
  if (header.hasDiode) {
    const feed = step.add("D9", "blocker", shapes.diode("right"), [680, 230]);
    step.chain(step.rail("5V", [580, 230]), feed, step.boardPin(header.fiveVolts, [860, 230]));
  } else {
    // The board has one USB socket, which holds either this cable or a computer's.
    const socket = step.add(
      "J12",
      "usbSocket",
      shapes.block(100, ["1: 5V", "4: GND"], []),
      [820, 190],
    );
    step.wire(dropper("anode"), socket("1: 5V"), [740, 190]);
    step.tie(socket("4: GND"), "GND", LEFT);
  }
  return step;
}
