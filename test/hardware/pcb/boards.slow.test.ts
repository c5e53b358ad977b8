// Checks the committed schematics and boards, as KiCad reads them and as they would be ordered.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DEFAULT_BOARD, RADIO_BOARDS } from "../../../firmware/boards/index.ts";
import { boxAround, footprintNamed, pcbOf, type Xy } from "../../../hardware/pcb/board-file.ts";
import { circuitDrawnIn, circuitOf, netsOf } from "../../../hardware/pcb/circuit.ts";
import { ruleViolations } from "../../../hardware/pcb/kicad.ts";
import { PCB_NAMES, PROJECTS, projectFile, type PcbName } from "../../../hardware/pcb/projects.ts";
import { findProgram } from "../../../tools/programs/find-program.ts";
import { folderWith } from "../scratch.ts";
import { readCopper } from "./copper.ts";
import { MAKERS_MM } from "./makers.ts";
import { netsIn, unnamed } from "./nets.ts";

const padsOf = (name: PcbName) =>
  pcbOf(name).footprints.flatMap(({ ref, isOnBack, pads, heightMm }) =>
    heightMm ? pads.map((pad) => ({ ...pad, id: `${ref}.${pad.number}`, isOnBack })) : [],
  );
const spotOf = (pin: string) => padsOf(DEFAULT_BOARD).find(({ id }) => id === pin)!.at;

/** Where no track may lie, or with "allowed" where only those of J1 and J2 may. */
function ruleAreas(name: PcbName, tracks: "allowed" | "not_allowed") {
  const { source, origin } = pcbOf(name);
  return source
    .all("zone")
    .filter((zone) => zone.all("keepout")[0]?.wordsOf("tracks")[0] === tracks)
    .map((zone) => zone.all("polygon")[0].all("pts")[0].children)
    .map((points) =>
      boxAround(points.map(({ words: [x, y] }) => [+x - origin[0], +y - origin[1]])),
    );
}

/** `planted` is more Gerber commands, for both sides. */
function ordered(name: PcbName, planted = "") {
  const zip = Object.entries(unzipSync(readFileSync(`hardware/generated/pcb/${name}/gerbers.zip`)));
  const file = (end: string) => strFromU8(zip.find(([path]) => path.endsWith(end))![1]);
  const sides = [".gtl", ".gbl"].map((end) => file(end).replace("M02*", `${planted}M02*`));
  const copper = readCopper(sides, file("-PTH.drl"), pcbOf(name).size);

  const pads = padsOf(name).map((pad) => ({
    ...pad,
    island: copper.islandAt(+pad.isOnBack, pad.at),
  }));
  const faults = Object.entries(netsOf(circuitOf(name))).flatMap(([net, pins]) => {
    const islands = new Set(pads.filter(({ id }) => pins.includes(id)).map(({ island }) => island));
    const isWhole =
      islands.size === 1 &&
      !islands.has(0) &&
      pins.every((pin) => pads.some(({ id }) => id === pin));
    const stranger = pads.find(({ id, island }) => islands.has(island) && !pins.includes(id));
    return [...(isWhole ? [] : [`${net} is open`]), ...(stranger ? [`${net} is shorted`] : [])];
  });
  return { ...copper, pads, faults };
}

describe.skipIf(!findProgram("gerbv"))("the Gerbers", () => {
  test.for(PCB_NAMES)("of the %s board join what the circuit joins", (name) => {
    const { faults, pads, holes, islandsIn } = ordered(name);
    expect(faults).toEqual([]);
    for (const { id, at, drill } of pads.filter((pad) => pad.drill)) {
      const hole = holes.find((each) => Math.hypot(each.at[0] - at[0], each.at[1] - at[1]) < 0.01);
      expect(hole?.diameter, id).toBeCloseTo(drill);
    }
    expect(ruleAreas(name, "not_allowed").flatMap(islandsIn)).toEqual([]);
    // The test header's pins 21, 22 and 24 join nothing, and lie between the two contacts.
    const contacts = pads.filter(({ id }) => /^(J[12]\.|J13\.2[124])/.test(id));
    expect(new Set(ruleAreas(name, "allowed").flatMap(islandsIn))).toEqual(
      new Set(contacts.map((pad) => pad.island)),
    );
  });

  test.for(RADIO_BOARDS)("of the %s board have no copper under the antenna", (board) => {
    const { body, pads } = footprintNamed(board, "U1");
    const [left, , right] = boxAround(pads.map(({ at }) => at));
    const [from, to] = MAKERS_MM[board].antenna;
    expect(
      ordered(board).islandsIn([left + 1.5, body[3] - to, right - 1.5, body[3] - from]),
    ).toEqual([]);
  });

  test("would show a short and an open", () => {
    const xy = ([x, y]: Xy) =>
      `X${Math.round(x * 1e6)}Y${Math.round((pcbOf(DEFAULT_BOARD).size[1] - y) * 1e6)}`;
    const apertures = "%ADD901C,0.200000*%\n%ADD902C,2.800000*%\n%ADD903C,1.600000*%\n";
    const short = `G01*\nD901*\n${xy(spotOf("J1.1"))}D02*\n${xy(spotOf("J1.2"))}D01*\n`;
    const pad = xy(spotOf("U4.1"));
    const open = `%LPC*%\nD902*\n${pad}D03*\n%LPD*%\nD903*\n${pad}D03*\n`;
    expect(ordered(DEFAULT_BOARD, apertures + short + open).faults.sort()).toEqual([
      "LOCK_COM is shorted",
      "LOCK_NO is shorted",
      "R7_Pad2 is open",
    ]);
  });
});

/** A copy of the default carrier's project, with one of its files changed. */
function spoiled(kind: "sch" | "pcb", change: (text: string) => string) {
  const [original, folder] = [projectFile(DEFAULT_BOARD, kind), folderWith()];
  cpSync(dirname(original), folder, { recursive: true });
  const path = join(folder, basename(original));
  writeFileSync(path, change(readFileSync(path, "utf8")));
  return path;
}

describe.skipIf(!findProgram("kicad-cli"))("KiCad", () => {
  test.for(PROJECTS)("reads the netlist back from the %s schematic, and finds no fault", (name) => {
    expect(circuitDrawnIn(projectFile(name, "sch"))).toEqual(circuitOf(name));
    expect(ruleViolations(projectFile(name, "sch"))).toEqual([]);
  });

  test.for(PCB_NAMES)(
    "finds no fault in the %s board, and no difference from its schematic",
    (name) => {
      expect(ruleViolations(projectFile(name, "pcb"))).toEqual([]);
    },
  );

  test("would find a wrong label in a schematic, and that the copper differs", () => {
    const path = spoiled("sch", (text) => text.replace('(label "SOLVED"', '(label "STRIKE"'));
    expect(unnamed(Object.values(netsOf(circuitDrawnIn(path))))).not.toEqual(netsIn(DEFAULT_BOARD));
    expect(ruleViolations(path.replace(/sch$/, "pcb")).join()).toContain("[net_conflict]");
  });

  test.for([
    ['"Value" "330"', '"Value" "470"', "R2 needs an Item field that names a 470"],
    ['"Item" "relay"', '"Item" "relais"', "K1 needs an Item field"],
  ])("refuses a symbol that is not its catalog's part: %s", ([from, to, message]) => {
    const path = spoiled("sch", (text) => text.replaceAll(from, to));
    expect(() => circuitDrawnIn(path)).toThrow(message);
  });

  test("would find a missing track, and one 1 mm from the lock's", () => {
    const [x, y] = spotOf("J1.2").map((mm, axis) => mm + pcbOf(DEFAULT_BOARD).origin[axis]);
    const path = spoiled("pcb", (board) => {
      const number = (net: string) => new RegExp(`\\(net (\\d+) "${net}"`).exec(board)![1];
      const near = `(segment (start ${x} ${y + 2.5}) (end ${x} ${y + 4}) (width 0.3) (layer "F.Cu") (net ${number("GND")}))`;
      const cut = new RegExp(
        `^\t\\(segment\n(\t\t.*\n)*?\t\t\\(net ${number("/SOLVED")}\\)\n.*\n\t\\)\n`,
        "gm",
      );
      return board.replace(cut, "").replace(/\)\s*$/, `${near})`);
    });
    const report = ruleViolations(path).join("\n");
    expect(report).toContain("[unconnected_items]");
    expect(report).toContain("Lock isolation");
  });
});
