// Reads the KiCad files themselves, with no KiCad.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BOARDS, BOARD_NAMES, DEFAULT_BOARD } from "../../../firmware/boards/index.ts";
import { BUTTONS } from "../../../firmware/engine/terms.ts";
import { CATALOG } from "../../../hardware/catalog.ts";
import { boxAround, footprintNamed, middleOf, pcbOf } from "../../../hardware/pcb/board-file.ts";
import { circuitOf } from "../../../hardware/pcb/circuit.ts";
import { isCurrent } from "../../../hardware/pcb/order-files.ts";
import { PCB_NAMES, PROJECTS, type PcbName } from "../../../hardware/pcb/projects.ts";
import { STALE } from "../committed.ts";
import { folderWith } from "../scratch.ts";
import { MAKERS_MM } from "./makers.ts";
import { netsIn, unnamed } from "./nets.ts";

describe("the stamp", () => {
  test.for(PROJECTS)("shows that the %s project's files are current", (name) => {
    expect(isCurrent(name, `hardware/generated/pcb/${name}`), STALE).toBe(true);
  });

  test("notices another project, and a changed file", () => {
    const folder = folderWith();
    cpSync("hardware/generated/pcb/button", folder, { recursive: true });
    expect(isCurrent("pico", folder)).toBe(false);
    writeFileSync(join(folder, "gerbers.zip"), "another board");
    expect(isCurrent("button", folder)).toBe(false);
  });
});

const padsOf = (name: PcbName) =>
  pcbOf(name).footprints.flatMap(({ ref, pads }) =>
    pads.map((pad) => ({ ...pad, id: `${ref}.${pad.number}` })),
  );

const labelsOn = (name: PcbName, layer: RegExp) =>
  pcbOf(name)
    .source.all("gr_text")
    .filter((text) => layer.test(text.wordsOf("layer")[0]));

describe.for(PCB_NAMES)("the %s board", (name) => {
  test("has the circuit's parts, with its nets on their pads", () => {
    const fitted = pcbOf(name).footprints.filter(({ heightMm }) => heightMm);
    expect(fitted.map(({ ref, value }) => `${ref} ${value}`).sort()).toEqual(
      circuitOf(name)
        .map(({ ref, item }) => `${ref} ${CATALOG[item].value}`)
        .sort(),
    );
    const pads = padsOf(name).filter(({ net }) => net);
    const nets = pads.map(({ net }) => pads.filter((pad) => pad.net === net).map(({ id }) => id));
    expect([...new Set(unnamed(nets))]).toEqual(netsIn(name));
  });

  test("is at most 100 mm a side, and has its revision printed on it", () => {
    const { size, source } = pcbOf(name);
    expect(Math.max(...size)).toBeLessThanOrEqual(100);
    const [revision] = source.all("title_block")[0].wordsOf("rev");
    expect(
      labelsOn(name, /SilkS/)
        .map(({ words }) => words[0])
        .join(),
    ).toContain(`REV ${revision}`);
  });
});

/** Lays a maker's pads on a module's sockets, without turning them, and gives each one's net. */
function layOn(board: PcbName, ref: string, makers: [string, number, number][]) {
  const { pads } = footprintNamed(board, ref);
  const [left, top] = boxAround(pads.map(({ at }) => at));
  const [ownLeft, ownTop] = boxAround(makers.map(([, x, y]) => [x, y]));
  expect(pads).toHaveLength(makers.length);
  return makers.map(([name, x, y]) => {
    const pad = pads.find(
      ({ at }) => Math.hypot(at[0] - left - x + ownLeft, at[1] - top - y + ownTop) < 0.02,
    );
    expect(pad, `a hole for ${name}`).toBeDefined();
    return { name, net: pad!.net.replace(/^unconnected.*/, "") };
  });
}

describe.for(BOARD_NAMES)("the %s carrier", (board) => {
  const netAt = (pin: string) => padsOf(board).find(({ id }) => id === pin)?.net;
  const { header, wiring } = BOARDS[board];

  test("names each pin of its test header, on the underside", () => {
    const { origin } = pcbOf(board);
    const pins = footprintNamed(board, "J13").pads.filter(({ net }) => !/^unconnected/.test(net));
    const legend = pins.map(({ at }) =>
      labelsOn(board, /^B\.SilkS$/).find((label) => {
        const [x, y] = label.numbersOf("at");
        return Math.hypot(x - origin[0] - at[0], y - origin[1] - at[1]) < 2;
      }),
    );
    expect(legend.map((label) => label?.words[0])).toEqual(
      pins.map(({ net }) => net.replace("/", "")),
    );
  });

  test("takes each of the maker's pads to the part that the firmware expects there", () => {
    const makers = JSON.parse(readFileSync(`firmware/boards/${board}/maker-pads.json`, "utf8"));
    const { buttons, pixels, player, outputs, inputs } = wiring;
    const expected: Record<string, string> = {
      ...Object.fromEntries(BUTTONS.map((name, i) => [buttons[name], `R${21 + i}.1`])),
      [pixels.pin]: "U2.2",
      [player.tx]: "R3.1",
      [player.rx]: "R13.1",
      [player.busy]: "R14.1",
      [outputs.solved.pin]: "R5.1",
      [outputs.strike.pin]: "R7.1",
      [inputs.reset]: "R8.2",
      [inputs.disable]: "R10.2",
      [BOARDS[board].adapterSense]: "R18.1",
      "5V": header.hasDiode ? "JP1.1" : "D5.2",
      "3V3": "D2.2",
      GND: "C1.2",
    };
    // The maker's USB end is up, and the carrier's is down.
    const turned = makers.pads.map(([name, x, y]: [string, number, number]) => [name, -x, -y]);
    const found = layOn(board, "U1", turned);
    expect(found.map(({ name }) => name)).toEqual(expect.arrayContaining(Object.keys(expected)));
    for (const { name, net } of found)
      expect(net, name).toBe(name in expected ? netAt(expected[name]) : "");
  });

  test("draws the board at its maker's size, for the case", () => {
    const { size, firstPin } = MAKERS_MM[board];
    const { body, at } = footprintNamed(board, "U1");
    expect(body[2] - body[0]).toBeCloseTo(size[0]);
    expect(body[3] - body[1]).toBeCloseTo(size[1]);
    expect(body[3] - at[1]).toBeCloseTo(firstPin);
  });

  test("takes the player as its datasheet draws it, with the card at the top edge", () => {
    // FN-M16P, sections 2 and 7. With the card's slot to the right, pin 1 is at the bottom left,
    // and the rows are 18 mm apart. A quarter turn to the left brings the slot to the top.
    const drawn = [
      "VCC RX TX DAC_R DAC_L SPK+ GND SPK-".split(" ").map((name, i) => [name, i * 2.54, 18]),
      "BUSY USB- USB+ ADKEY2 ADKEY1 IO2 GND IO1".split(" ").map((name, i) => [name, i * 2.54, 0]),
    ].flat() as [string, number, number][];
    const expected: Record<string, string> = {
      VCC: "C1.1",
      GND: "C1.2",
      RX: "R3.2",
      TX: "R13.2",
      BUSY: "R14.2",
      "SPK+": "J10.1",
      "SPK-": "J10.2",
    };
    const found = layOn(
      board,
      "U3",
      drawn.map(([name, x, y]) => [name, y, -x]),
    );
    for (const { name, net } of found)
      expect(net, name).toBe(name in expected ? netAt(expected[name]) : "");
  });

  test("has the outline, screws and middles from which the case is cut", () => {
    const shape = (name: PcbName) => [
      pcbOf(name).size,
      ["H1", "H2", "H3", "H4", "U3"].map((ref) => footprintNamed(name, ref).at),
      middleOf(footprintNamed(name, "U1").body)[0],
    ];
    expect(shape(board)).toEqual(shape(DEFAULT_BOARD));
  });

  test.for([
    ["J1", "NEVER MAINS"],
    ["J2", "NEVER MAINS"],
    ["J3", "NO VOLTAGE"],
    ["J4", "NO VOLTAGE"],
    ["J11", "CENTER +"],
  ])("warns beside %s, on the top: %s", ([ref, warning]) => {
    const [x, y] = middleOf(footprintNamed(board, ref).body).map(
      (mm, axis) => mm + pcbOf(board).origin[axis],
    );
    const distances = labelsOn(board, /F\.SilkS/)
      .filter(({ words }) => words[0].includes(warning))
      .map((text) => Math.hypot(text.numbersOf("at")[0] - x, text.numbersOf("at")[1] - y));
    expect(Math.min(...distances)).toBeLessThan(12);
  });
});
