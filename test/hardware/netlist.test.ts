// Follows each of the firmware's pins through the circuit, to the part that it must reach.
import { describe, expect, test } from "vitest";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { BUTTONS } from "../../firmware/engine/terms.ts";
import { FIXTURE_PINS } from "../../firmware/fixture/pins.ts";
import { breadboardCircuit } from "../../hardware/breadboard.ts";
import { circuitOf, netsOf, type Part } from "../../hardware/pcb/circuit.ts";

function reader(parts: Part[]) {
  const nets = netsOf(parts);
  const netOf = (pin: string) => Object.keys(nets).find((net) => nets[net].includes(pin))!;
  /** The nets on the far side of each two-lead part of this kind. */
  const across = (net: string, kind: string) =>
    parts
      .filter(({ item, pins }) => item === kind && Object.values(pins).includes(net))
      .map(({ pins }) => (pins[1] === net ? pins[2] : pins[1]));
  return { nets, netOf, across, joinedTo: (pin: string) => nets[netOf(pin)].toSorted() };
}

describe.for(BOARD_NAMES)("the %s circuit", (board) => {
  const parts = circuitOf(board);
  const { nets, netOf, across, joinedTo } = reader(parts);
  const { wiring, header } = BOARDS[board];
  // pcb/design.test.ts checks that this is the maker's 5 V pad.
  const fiveVolts = nets.BOARD_5V.find((pin) => pin.startsWith("U1."))!;
  const boardNet = (pin: string) => netOf(`U1.${pin.replace(/^D/, "IO")}`);

  test("names each part once, and leaves no net with one pin", () => {
    expect(new Set(parts.map(({ ref }) => ref)).size).toBe(parts.length);
    const named = parts.flatMap(({ pins }) => Object.values(pins));
    expect(named.filter((net) => !(net in nets))).toEqual([]);
  });

  test("takes each button's pin through a resistor to its socket", () => {
    BUTTONS.forEach((button, index) => {
      expect(across(boardNet(wiring.buttons[button]), "r1k")).toEqual([netOf(`J${5 + index}.1`)]);
    });
  });

  test("runs the LED data through the shifter and a resistor, in the firmware's order", () => {
    expect([netOf("U2.2"), netOf("U2.1")]).toEqual([boardNet(wiring.pixels.pin), "GND"]);
    let [data] = across(netOf("U2.3"), "r330");
    for (const socket of ["J5", "J6", "J7", "J8", "J9"]) {
      expect([2, 3, 5].map((pin) => netOf(`${socket}.${pin}`))).toEqual([data, "+5V", "GND"]);
      data = netOf(`${socket}.4`);
    }
  });

  test("runs the shifter one loaded diode below the rail", () => {
    expect([netOf("D8.2"), netOf("D8.1")]).toEqual(["+5V", netOf("U2.14")]);
    expect(across(netOf("D8.1"), "r4k7")).toEqual(["GND"]);
  });

  describe.for([
    ["USB", 1],
    ["12V", 3],
  ] as const)("with the jumper on %s", ([side, pin]) => {
    /** The nets that current can reach through the jumper and Q2, and forward through diodes. */
    const fedFrom = (start: string) => {
      const closed = [netOf(`JP1.${pin}`), netOf("JP1.2"), netOf("Q2.3")];
      const reached = new Set([netOf(start)]);
      for (const net of reached) {
        if (closed.includes(net)) closed.forEach((other) => reached.add(other));
        for (const { item, pins } of parts)
          if (item === "schottky" && pins[2] === net) reached.add(pins[1]);
      }
      return reached;
    };

    test("the adapter runs the board, and reaches its 5 V pin only if a diode guards USB", () => {
      const fed = fedFrom("U5.3");
      if (!header.hasDiode) expect(fed.has(netOf(fiveVolts))).toBe(false);
      const inlet = header.hasDiode ? fiveVolts : "J12.1";
      if (side === "12V") expect([...fed]).toEqual(expect.arrayContaining(["+5V", netOf(inlet)]));
    });

    test("USB feeds the rail only if it is picked, and never the regulator", () => {
      const fed = fedFrom(fiveVolts);
      expect(fed.has("+5V")).toBe(side === "USB");
      expect(fed.has(netOf("U5.3"))).toBe(false);
    });
  });

  test("crosses the player's serial lines, and keeps the speaker off ground", () => {
    expect(across(boardNet(wiring.player.tx), "r1k")).toEqual([netOf("U3.2")]);
    expect(across(boardNet(wiring.player.rx), "r1k")).toEqual([netOf("U3.3")]);
    expect(across(boardNet(wiring.player.busy), "r1k")).toEqual([netOf("U3.16")]);
    expect(joinedTo("J10.1")).toEqual(["J10.1", "J13.13", "U3.6"]);
    expect(joinedTo("J10.2")).toEqual(["J10.2", "J13.14", "U3.8"]);
  });

  test("pulls each output to its inactive level", () => {
    for (const { pin, activeHigh } of Object.values(wiring.outputs)) {
      expect(across(boardNet(pin), "r10k")).toEqual([activeHigh ? "GND" : "+3V3"]);
    }
    expect(across(boardNet(wiring.outputs.solved.pin), "r1k")).toEqual([netOf("Q1.1")]);
    expect(across(boardNet(wiring.outputs.strike.pin), "r330")).toEqual([netOf("U4.1")]);
  });

  test("has a flyback diode across the relay, and keeps the lock's contacts apart", () => {
    expect([netOf("K1.2"), netOf("D1.1")]).toEqual([netOf("U5.3"), netOf("U5.3")]);
    expect(joinedTo("Q1.3")).toEqual(["D1.2", "K1.5", "Q1.3"]);
    // A G5LE's pins 3, 1 and 4 are NO, COM and NC.
    expect(["J1.1", "J1.2", "J1.3"].map(joinedTo)).toEqual([
      ["J1.1", "J13.23", "K1.3"],
      ["J1.2", "J13.25", "K1.1"],
      ["J1.3", "J13.26", "K1.4"],
    ]);
  });

  test("makes the strike output a photorelay's contact, with only a suppressor across it", () => {
    expect(joinedTo("J2.1")).toEqual(["D10.1", "J13.19", "J2.1", "U4.4"]);
    expect(joinedTo("J2.2")).toEqual(["D10.2", "J13.20", "J2.2", "U4.3"]);
  });

  test("filters each input, and still lets test mode pull it low", () => {
    for (const [pin, terminal] of [
      [wiring.inputs.reset, "J3"],
      [wiring.inputs.disable, "J4"],
    ]) {
      const cable = netOf(`${terminal}.1`);
      expect(across(boardNet(pin), "r10k")).toEqual([cable]);
      expect(across(boardNet(pin), "c100n")).toEqual([]);
      expect(across(cable, "c100n")).toEqual(["GND"]);
    }
  });

  test("joins no two of the board's pins, and has the electrolytics the right way round", () => {
    for (const pins of Object.values(nets)) {
      expect(pins.filter((pin) => pin.startsWith("U1.")).length).toBeLessThanOrEqual(1);
    }
    expect(["C1.2", "C5.2", "U1.GND"].map(netOf)).toEqual(["GND", "GND", "GND"]);
  });

  test("meets the fixture at the test header's published pins", () => {
    const fixture = reader(circuitOf("fixture"));
    const first = "U1.GND J5.1 J6.1 J7.1 J8.1 J9.1 J3.1 J4.1 U3.2 U3.3 U3.16 U1.GND U3.6 U3.8";
    [...first.split(" "), "JP1.2", "JP1.3"].forEach((joins, index) => {
      expect(joinedTo(`J13.${index + 1}`)).toContain(joins);
    });
    expect([15, 16].map((pin) => fixture.joinedTo(`J13.${pin}`)[1])).toEqual(["K2.4", "K2.1"]);
    expect([20, 25].map((pin) => fixture.netOf(`J13.${pin}`))).toEqual(["GND", "GND"]);
  });

  test("leaves a tabletop what a breadboard has, its supply's guards and its buttons' sockets", () => {
    const refs = (some: Part[]) =>
      some.map(({ ref }) => ref).filter((ref) => !/^(S|LED)/.test(ref));
    const trial = refs(breadboardCircuit(board));
    const supply = "JP1 Q2 R15 C9 C10 D11 C1 R16 D12".split(" ");
    const sockets = BUTTONS.flatMap((_, i) => [
      `J${5 + i}`,
      ...[..."DRC"].map((it) => `${it}${21 + i}`),
    ]);
    expect(refs(circuitOf(board, "tabletop")).sort()).toEqual(
      [...trial, ...supply, ...sockets].sort(),
    );
  });

  test("on a breadboard, has the same buttons, and one diode between USB and the rail", () => {
    const trial = reader(breadboardCircuit(board));
    BUTTONS.forEach((button, index) => {
      expect(trial.netOf(`S${index + 1}.1`)).toBe(boardNet(wiring.buttons[button]));
    });
    expect(trial.nets["+5V"]).toContain(header.hasDiode ? fiveVolts : "D5.1");
  });
});

test("a button's board has its switch, and two LEDs that count as one, on the cable's five wires", () => {
  const { joinedTo } = reader(circuitOf("button"));
  expect([1, 2, 3, 4, 5].map((pin) => joinedTo(`J14.${pin}`))).toEqual([
    ["J14.1", "J15.1"],
    ["J14.2", "LED1.4", "LED2.4"],
    ["C11.1", "C6.1", "J14.3", "LED1.1", "LED2.1"],
    ["J14.4", "LED1.2"],
    ["C11.2", "C6.2", "J14.5", "J15.2", "LED1.3", "LED2.3"],
  ]);
});

test.for([
  ["maglock", "NC", 3],
  ["solenoid", "NO", 1],
] as const)("a %s is on the relay's %s contact, with its diode reversed", ([lock, , pin]) => {
  const { joinedTo } = reader(circuitOf(lock));
  expect(joinedTo("M1.1")).toEqual(["D4.1", `J1.${pin}`, "M1.1"]);
  expect(joinedTo("M1.2")).toEqual(["D4.2", "M1.2", "PS1.2"]);
});

test("the carriers differ only in their board, and in the way to and from its 5 V pin", () => {
  const shared = (board) => circuitOf(board).filter(({ ref }) => !/^(U1|JP1|D5|D9|J12)$/.test(ref));
  for (const board of BOARD_NAMES) expect(shared(board), board).toEqual(shared("pico"));
});

describe("the fixture", () => {
  const parts = circuitOf("fixture");
  const { netOf, across, joinedTo } = reader(parts);
  const on = (pin: string) => netOf(`U1.${pin}`);
  const { contacts, proof, powerCut, beeper, microphone, frames, sda, scl } = FIXTURE_PINS;

  test("has a clip for each contact, and a diode from its proof to a second clip or the ribbon", () => {
    expect(contacts.map(on)).toEqual(contacts.map((_, index) => netOf(`X${2 * index + 1}.1`)));
    const proved = ["X2.1", "X4.1", "X6.1", "X8.1", "X10.1", "J13.7", "J13.8"].map(netOf);
    expect(contacts.map((_, index) => netOf(`D${index + 1}.1`))).toEqual(proved);
    expect(across(on(proof), "leadedDiode")).toEqual(proved);
  });

  test("reads the prop's contacts and the player's frames from the ribbon", () => {
    const { lockNo, lockNc, strike } = FIXTURE_PINS;
    expect([lockNo, lockNc, strike].map(on)).toEqual(["J13.23", "J13.26", "J13.19"].map(netOf));
    expect(across(on(frames), "leaded10k")).toEqual([netOf("J13.9")]);
  });

  test("has its sound and its sensors on the program's pins, with a channel for each button", () => {
    const ends = ["B1.1", "U2.GATE", "U3.SDA", "U3.SCL"];
    expect([beeper, microphone, sda, scl].map(on)).toEqual(ends.map(netOf));
    BUTTONS.forEach((_, index) => {
      const sensor = ["SDA", "SCL", "LED"].map((pin) => netOf(`U${4 + index}.${pin}`));
      expect(sensor).toEqual([netOf(`U3.SD${index}`), netOf(`U3.SC${index}`), "GND"]);
    });
  });

  test("cuts the prop's power with the NC contacts of two relays", () => {
    expect(across(on(powerCut), "leaded1k")).toEqual(["Q1.2", "Q2.2"].map(netOf));
    expect(["Q1.3", "Q2.3"].map(joinedTo)).toEqual([
      ["D8.2", "K1.2", "Q1.3"],
      ["D9.2", "K2.2", "Q2.3"],
    ]);
    expect(["W1.1", "W1.2"].map(netOf)).toEqual(["K1.1", "K1.4"].map(netOf));
  });
});
