// Each case also runs on the circuit of the first carriers, to show that it can fail.
import { describe, expect, test } from "vitest";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { footprintNamed } from "../../hardware/pcb/board-file.ts";
import { circuitOf, type Part } from "../../hardware/pcb/circuit.ts";
import { findProgram } from "../../tools/programs/find-program.ts";
import { altered, node, simulate } from "./spice.ts";

/** A pin's own pull-up, and its levels. Espressif gives only a typical pull-up. */
const STM32_PIN = { strongest: "30k", weakest: "50k", lowVolts: 0.3 * 3.3, highVolts: 0.7 * 3.3 };
const ESP32_PIN = { strongest: "45k", weakest: "45k", lowVolts: 0.25 * 3.3, highVolts: 0.75 * 3.3 };

const netOn = (parts: Part[], ref: string, pin: number) =>
  node(parts.find((part) => part.ref === ref)!.pins[pin]);

describe.skipIf(!findProgram("ngspice")).for(BOARD_NAMES)("the %s carrier", (board) => {
  const { strongest, weakest, lowVolts, highVolts } = board === "esp32" ? ESP32_PIN : STM32_PIN;
  const room = circuitOf(board);
  const tabletop = circuitOf(board, "tabletop");

  describe("an input", () => {
    const first = altered(room, {
      without: /^D1[34]$/,
      items: { R8: "r1k", R10: "r1k" },
      joined: { D13_K: "+3V3", D14_K: "+3V3" },
    });
    // A regulator cannot sink, and a sleeping Pico draws 11 mA.
    const withVolts = (parts: Part[], volts: number, supply = 3.3) =>
      simulate(
        parts,
        `
        Vstray RESET_IN 0 ${volts}
        Rboth RESET_IN DISABLE_IN 0.01
        Bregulator 0 P3V3 I = max(0, ${supply} - V(P3V3)) * 10
        Rboard P3V3 0 300
        Rpin P3V3 RESET ${strongest}
        .tran 10u 1m
        .meas tran rail MAX V(P3V3)
        .meas tran pin MAX V(RESET)
        .meas tran pull FIND par('V(${netOn(parts, "R9", 1)}) - V(RESET_IN)') AT=1m`,
        { scale: { r10k: volts ? 0.99 : 1.01 } },
      );

    test.for([
      [26.4, 3.3],
      [-26.4, 3.3],
      [26.4, 0],
      [-26.4, 0],
    ])("takes %d V on both, with %d V on the board", ([volts, supply]) => {
      const { rail, pin, pull } = withVolts(room, volts, supply);
      expect(rail).toBeLessThan(3.6);
      // Beyond this a pin's own diodes would conduct.
      expect(pin).toBeGreaterThan(-0.4);
      expect(pin).toBeLessThan(rail + 0.4);
      for (const drop of [pull, volts - pin]) expect(drop ** 2 / 9900).toBeLessThan(0.125);
    });

    test("once let 24 V lift the 3.3 V rail", () => {
      expect(withVolts(first, 24).rail).toBeGreaterThan(5);
    });

    test("still reads low through a closed contact", () => {
      expect(withVolts(room, 0).pin).toBeLessThan(lowVolts);
    });
  });

  describe("a switch's wire", () => {
    const first = altered(tabletop, { without: /^[RCD]2\d$/, joined: { SW_UP: "UP" } });
    const onPin = (parts: Part[], bench: string, c1n = 0.9) =>
      simulate(
        parts,
        `
        Vboard P3V3 0 3.3
        Rpin P3V3 UP ${weakest}
        Cpin UP 0 10p
        ${bench.replaceAll("WIRE", netOn(parts, "J5", 1))}`,
        { scale: { c1n } },
      );
    // 18 pF is assumed between two wires of a 30 cm cable.
    const besideData = `
      Vdata data 0 PULSE(0 5 1u 10n 10n 0.8u 1.25u)
      Ccable data WIRE 18p
      .tran 20n 150u
      .meas tran lowest MIN V(UP)`;

    test("stays high beside the LEDs' data, and once did not", () => {
      expect(onPin(tabletop, besideData).lowest).toBeGreaterThan(3);
      expect(onPin(first, besideData).lowest).toBeLessThan(highVolts);
    });

    test("follows a press and a release within 0.2 ms", () => {
      const { press, release } = onPin(
        tabletop,
        `
        Vfinger finger 0 PULSE(0 1 10u 1n 1n 100u 1)
        Sbutton WIRE 0 finger 0 contact
        .model contact SW(VT=0.5 RON=1 ROFF=1e9)
        .tran 0.1u 500u
        .meas tran press TRIG AT=10u TARG V(UP) VAL=${lowVolts} FALL=1
        .meas tran release TRIG AT=110u TARG V(UP) VAL=${highVolts} RISE=1`,
        1.1,
      );
      expect(press).toBeLessThan(10e-6);
      expect(release).toBeLessThan(200e-6);
    });

    test("keeps 8 kV of static from the pin, and once did not", () => {
      // IEC 61000-4-2's body, and a diode for the pin's own.
      const spark = `
        Vspark spark 0 PULSE(0 8000 10n 1n 1n 1 2)
        Cbody spark finger 150p
        Rbody finger WIRE 330
        Vsense UP own 0
        Down own P3V3 smallDiode
        .tran 0.5n 1u
        .meas tran amps MAX I(Vsense)`;
      expect(onPin(tabletop, spark).amps).toBeLessThan(0.005);
      expect(onPin(first, spark).amps).toBeGreaterThan(1);
    });
  });

  /** The regulator 2% low, JP1 on 12V, and the rest of a room's load on the rail. */
  const onAdapter = `
    Vregulator regulator 0 4.9
    Rtrack regulator REG_5V 0.15
    Rjumper FROM_12V CHOSEN 0.02
    Rload P5V 0 7`;

  test("pulls the relay in at 60 °C, and once did not", () => {
    // A G5LE pulls in at 3.75 V at 23 °C, and its copper needs 0.39% more for each degree.
    const warming = 1 + 0.0039 * (60 - 23);
    const coilVolts = (parts: Part[], feed: string) =>
      simulate(
        parts,
        `${onAdapter}
        Vpin SOLVED 0 2.9
        Rcoil ${feed} ${netOn(parts, "K1", 5)} ${63 * 0.9 * warming}
        .tran 10u 1m
        .meas tran coil FIND par('V(${feed}) - V(${netOn(parts, "K1", 5)})') AT=1m`,
      ).coil;
    expect(coilVolts(room, netOn(room, "K1", 2))).toBeGreaterThan(3.75 * warming);
    expect(coilVolts(room, "P5V")).toBeLessThan(3.75 * warming);
  });

  test("tells the board whether the adapter is in, and a tabletop says nothing", () => {
    const level = (parts: Part[], bench: string) =>
      simulate(
        parts,
        `${bench}
        Vboard P3V3 0 3.3
        Rpin P3V3 ADAPTER_OK ${strongest}
        .tran 10u 1m
        .meas tran pin MAX V(ADAPTER_OK)`,
      ).pin;
    expect(level(room, onAdapter)).toBeGreaterThan(3);
    expect(level(room, "Vregulator REG_5V 0 5.1")).toBeLessThan(3.6);
    // With D6 leaking its most.
    expect(level(room, "Ileak 0 REG_5V 500u")).toBeLessThan(lowVolts);
    expect(level(tabletop, "")).toBeGreaterThan(3.2);
  });

  /** From a port, through a cable and any diode on the board, with JP1 on USB. */
  const onUsb = (parts: Part[]) => `
    Rcable port plug 0.25
    ${BOARDS[board].power.diodeVolts ? "Dboard plug BOARD_5V schottky" : "Rboard plug BOARD_5V 0.01"}
    Rjumper ${netOn(parts, "JP1", 1)} ${netOn(parts, "JP1", 2)} 0.02`;

  describe("plugging into USB", () => {
    const first = altered(tabletop, {
      without: /^(Q2|R15|C9|C10|D11|C7|C8)$/,
      joined: { CHOSEN: "+5V" },
    });
    // Plugged in, pulled out for a second, and plugged in again. The first 20 µs are left out:
    // they charge C10, and USB allows any device 10 µF. The modules have about 50 µF, and draw 50 mA.
    const plug = (parts: Part[], thresholdVolts: number) =>
      simulate(
        parts,
        `
        Vport port 0 PWL(0 0 1m 0 1.001m 5.25 1 5.25 1.001 0 2 0 2.000001 5.25)
        ${onUsb(parts)}
        Cmodules P5V 0 50u
        Rmodules P5V 0 100
        .tran 50u 2.4
        .meas tran first MIN I(Vport) FROM=1.02m TO=0.9
        .meas tran again MIN I(Vport) FROM=2.00002 TO=2.4
        .meas tran rail FIND V(P5V) AT=0.25`,
        { thresholdVolts, scale: { bulk: 1.2, c100u: 1.2, C10: 0.9, C9: 0.8 } },
      );

    test.for([0.5, 1.3])("draws under 500 mA, with a threshold of %d V", (thresholdVolts) => {
      const { first, again, rail } = plug(tabletop, thresholdVolts);
      expect(Math.max(-first, -again)).toBeLessThan(0.5);
      expect(rail).toBeGreaterThan(4.5);
    });

    test("once drew amperes", () => {
      expect(-plug(first, 0.9).first).toBeGreaterThan(2);
    });
  });

  test("feeds a loud word's edges from beside the player, and once did not", () => {
    const [vcc] = footprintNamed(board, "U3").pads.filter(({ number }) => number === "1");
    const distance = (ref: string) => {
      const [x, y] = footprintNamed(board, ref).at;
      return Math.hypot(x - vcc.at[0], y - vcc.at[1]);
    };
    // Each capacitor is moved behind its own track: 1 mΩ and 1 nH a millimeter, there and back.
    const dip = (millimeters: Record<string, number>) => {
      const moved = tabletop.flatMap((part) => {
        if (!["C1", "C7", "C8"].includes(part.ref)) return [part];
        return part.ref in millimeters
          ? [{ ...part, pins: { ...part.pins, 1: `${part.ref}_far` } }]
          : [];
      });
      const tracks = Object.entries(millimeters).map(
        ([ref, mm]) => `Rto${ref} P5V ${ref}_mid ${mm}m\nLto${ref} ${ref}_mid ${ref}_far ${mm}n`,
      );
      return simulate(
        moved,
        `
        Vport source 0 4.75
        Lcable source port 1u
        ${onUsb(moved)}
        ${tracks.join("\n")}
        Iidle P5V 0 0.2
        Iword P5V 0 PULSE(0 0.5 100u 5u 5u 10u 1)
        .tran 0.2u 300u
        .meas tran dip PP V(P5V)`,
        // A small ceramic keeps about a third of its value at 5 V.
        { scale: { bulk: 0.8, c100u: 0.3 } },
      ).dip;
    };
    expect(dip({ C1: distance("C1"), C7: distance("C7"), C8: distance("C8") })).toBeLessThan(0.15);
    expect(dip({ C1: 110 })).toBeGreaterThan(0.15);
  });
});
