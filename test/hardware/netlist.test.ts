// Reads the committed netlists, and follows each of the firmware's pins to the part it must reach.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { BUTTONS } from "../../firmware/engine/terms.ts";
import { buttonStep } from "../../hardware/circuit/button.ts";
import { circuitFor, netsOf, type Netlist } from "../../hardware/circuit/circuit.ts";
import { lockStep } from "../../hardware/circuit/locks.ts";

describe.for(BOARD_NAMES)("the %s netlist", (board) => {
  const file = readFileSync(`hardware/generated/wiring/${board}-netlist.json`, "utf8");
  const { parts, nets }: Netlist = JSON.parse(file);
  const { wiring } = BOARDS[board];

  const netOf = (pin: string) => Object.keys(nets).find((net) => nets[net].includes(pin))!;
  const boardNet = (pin: string) => netOf(`U1.${pin.replace(/^D/, "IO")}`);
  /** The nets on the far side of each two-lead part of this kind. */
  const across = (net: string, kind: string) =>
    nets[net]
      .filter((pin) => pin.includes(".lead") && parts[pin.split(".")[0]].endsWith(kind))
      .map((pin) => netOf(pin.replace(/\d$/, (lead) => (lead === "1" ? "2" : "1"))));
  const refOf = (name: string) => Object.keys(parts).find((ref) => parts[ref].endsWith(name))!;

  test("takes each button's pin to its socket, and nowhere else", () => {
    for (const button of BUTTONS) {
      const net = boardNet(wiring.buttons[button]);
      expect(nets[net]).toEqual([net, `${refOf(button)}.1: SW`]);
    }
  });

  test("runs the LED data through the shifter and a resistor, in the firmware's order", () => {
    expect(boardNet(wiring.pixels.pin)).toBe(netOf("U2.2: 1A"));
    expect(netOf("U2.1: 1OE")).toBe("GND");
    let [data] = across(netOf("U2.3: 1Y"), "330 Ω");
    for (const button of BUTTONS) {
      const socket = refOf(button);
      expect(nets[data]).toContain(`${socket}.2: DIN`);
      expect([netOf(`${socket}.3: 5V`), netOf(`${socket}.5: GND`)]).toEqual(["5V", "GND"]);
      data = netOf(`${socket}.4: DOUT`);
    }
  });

  test("runs the shifter one loaded diode below the rail", () => {
    expect([netOf("D8.anode"), netOf("D8.band")]).toEqual(["5V", netOf("U2.14: VCC")]);
    expect(across(netOf("D8.band"), "1 kΩ")).toEqual(["GND"]);
  });

  describe.for(["1: USB", "3: 12V"])("with the jumper on %s", (side) => {
    const { fiveVolts, hasDiode } = BOARDS[board].header;
    /** The nets that current can reach through the jumper and forward through diodes. */
    const fedFrom = (start: string) => {
      const jumper = [netOf(`JP1.${side}`), "5V"];
      const reached = new Set([netOf(start)]);
      for (const net of reached) {
        if (jumper.includes(net)) jumper.forEach((other) => reached.add(other));
        for (const pin of nets[net].filter((name) => name.endsWith(".anode") && name[0] === "D")) {
          reached.add(netOf(pin.replace("anode", "band")));
        }
      }
      return reached;
    };

    test("the adapter runs the board, and reaches its 5 V pin only if a diode guards USB", () => {
      const fed = fedFrom("U5.3: out");
      if (!hasDiode) expect(fed.has(netOf(`U1.${fiveVolts}`))).toBe(false);
      const inlet = hasDiode ? `U1.${fiveVolts}` : "J12.1: 5V";
      if (side === "3: 12V") expect([...fed]).toEqual(expect.arrayContaining(["5V", netOf(inlet)]));
    });

    test("USB feeds the rail only if it is picked, and never the regulator", () => {
      const fed = fedFrom(`U1.${fiveVolts}`);
      expect(fed.has("5V")).toBe(side === "1: USB");
      expect(fed.has(netOf("U5.3: out"))).toBe(false);
    });
  });

  test("crosses the player's serial lines, and keeps the speaker off ground", () => {
    expect(across(boardNet(wiring.player.tx), "1 kΩ")).toEqual([netOf("U3.2: RX")]);
    expect(across(boardNet(wiring.player.rx), "1 kΩ")).toEqual([netOf("U3.3: TX")]);
    expect(across(boardNet(wiring.player.busy), "1 kΩ")).toEqual([netOf("U3.16: BUSY")]);
    expect(nets[netOf("J10.1")]).toEqual(["U3.6: SPK1", "J10.1"]);
    expect(nets[netOf("J10.2")]).toEqual(["U3.8: SPK2", "J10.2"]);
  });

  test("pulls each output to its inactive level", () => {
    for (const { pin, activeHigh } of Object.values(wiring.outputs)) {
      expect(activeHigh).toBe(true);
      expect(across(boardNet(pin), "10 kΩ")).toEqual(["GND"]);
    }
    expect(across(boardNet(wiring.outputs.solved.pin), "1 kΩ")).toEqual([netOf("Q1.base")]);
    expect(across(boardNet(wiring.outputs.strike.pin), "330 Ω")).toEqual([netOf("U4.1: anode")]);
  });

  test("has a flyback diode across the relay, and keeps the lock's contacts apart", () => {
    expect(nets["5V"]).toEqual(expect.arrayContaining(["K1.coil 1", "D1.band"]));
    expect(nets[netOf("Q1.collector")].sort()).toEqual(["D1.anode", "K1.coil 2", "Q1.collector"]);
    for (const pin of ["NO", "COM", "NC"]) {
      expect(nets[netOf(`J1.${pin}`)]).toEqual([`K1.${pin}`, `J1.${pin}`]);
    }
  });

  test("makes the strike output a photorelay's contact, with only a suppressor across it", () => {
    expect(parts.U4).toContain("TLP222A");
    expect(nets[netOf("J2.1")].sort()).toEqual(["D10.lead 1", "J2.1", "U4.4: out"]);
    expect(nets[netOf("J2.2")].sort()).toEqual(["D10.lead 2", "J2.2", "U4.3: out"]);
  });

  test("filters each input, and still lets test mode pull it low", () => {
    for (const [input, pin] of Object.entries(wiring.inputs)) {
      const cable = netOf(`${refOf(input)}.IN`);
      expect(across(boardNet(pin), "1 kΩ")).toEqual([cable]);
      expect(across(boardNet(pin), "100 nF")).toEqual([]);
      expect(across(cable, "100 nF")).toEqual(["GND"]);
      expect(across(cable, "10 kΩ")).toEqual([expect.stringMatching(/^U1\.3(\.3V|V3)$/)]);
    }
  });

  test("joins no two of the board's pins, and has the bulk capacitor the right way round", () => {
    for (const pins of Object.values(nets)) {
      expect(pins.filter((pin) => pin.startsWith("U1.")).length).toBeLessThanOrEqual(1);
    }
    expect([netOf("C1.+"), netOf("C1.−"), netOf("U1.GND")]).toEqual(["5V", "GND", "GND"]);
  });
});

test("a button's end has its LED and its switch on the cable's five wires", () => {
  expect(Object.values(netsOf([buttonStep()])).map((net) => net.sort())).toEqual([
    ["J14.1: SW", "J15.1"],
    ["C6.lead 2", "J14.5: GND", "J15.2", "L1.GND"],
    ["J14.2: DIN", "L1.DIN"],
    ["J14.4: DOUT", "L1.DOUT"],
    ["C6.lead 1", "J14.3: 5V", "L1.5V"],
  ]);
});

test.for([
  ["maglock", "NC"],
  ["solenoid", "NO"],
] as const)("a %s is on the relay's %s contact, with its diode reversed", ([lock, contact]) => {
  const nets = Object.values(netsOf([lockStep(lock)])).map((net) => net.sort());
  expect(nets).toContainEqual(["D4.band", `J1.${contact}`, "M1.+"]);
  expect(nets).toContainEqual(["D4.anode", "M1.−", "PS1.−"]);
});

test("a pin map that the drawings cannot show is refused by name", () => {
  const { wiring } = BOARDS.pico;
  const inputs = { ...wiring.inputs, reset: "A0" };
  expect(() => circuitFor("pico", { ...wiring, inputs })).toThrow("reset input is on A0");
  const outputs = { ...wiring.outputs, solved: { pin: "B14", activeHigh: false } };
  expect(() => circuitFor("pico", { ...wiring, outputs })).toThrow("solved output is active low");
});
