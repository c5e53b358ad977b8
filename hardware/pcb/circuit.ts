// A circuit is drawn once, as a schematic. The parts lists, the wire lists and the simulations are
// made from its netlist, which is committed, so that they need no KiCad.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { CATALOG, type ItemId } from "../catalog.ts";
import { fromKicad } from "./kicad.ts";
import { exportFolderOf, type Project } from "./projects.ts";
import { parse, type Expression } from "./s-expression.ts";

export const BOARD_REF = "U1";
export const PLAYER_REF = "U3";
export const NETLIST = "netlist.json";

export const BUILDS = ["tabletop", "room"] as const;
export type Build = (typeof BUILDS)[number];

export interface Part {
  readonly ref: string;
  readonly item: ItemId;
  readonly isForRoom?: true;
  /** The net on each pin that joins something, by the pin's number or its printed name. */
  readonly pins: Readonly<Record<string, string>>;
}

/** KiCad calls a net with a label "/UP", and one with none "Net-(Q1-B)". */
const nameOf = (net: Expression): string =>
  net
    .wordsOf("name")[0]
    .replace(/^\/|^Net-\(|\)$/g, "")
    .replaceAll("-", "_");

/** What KiCad finds in a drawing. Each symbol has an "Item" field, and a room's has "Build". */
export function circuitDrawnIn(path: string): Part[] {
  const netlist = parse(fromKicad("sch export netlist", path).toString());
  const nets = netlist.all("nets")[0].children.filter((net) => !/^unconnected/.test(nameOf(net)));
  return netlist.all("components")[0].children.map((symbol) => {
    const [ref, value] = ["ref", "value"].map((name) => symbol.wordsOf(name)[0]);
    const field = (name: string): string | undefined =>
      symbol
        .all("property")
        .find((it) => it.wordsOf("name")[0] === name)
        ?.wordsOf("value")[0];
    const item = field("Item") as ItemId;
    if (CATALOG[item]?.value !== value) {
      throw new Error(`${path}: ${ref} needs an Item field that names a ${value} in catalog.ts`);
    }
    const pins = nets.flatMap((net) => {
      const own = net.all("node").filter((node) => node.wordsOf("ref")[0] === ref);
      return own.map((node) => [node.wordsOf("pin")[0], nameOf(net)]);
    });
    const isForRoom = field("Build")?.trim().toLowerCase() === "room" || undefined;
    return { ref, item, isForRoom, pins: Object.fromEntries(pins) };
  });
}

/** A room has every part that the carrier has a place for. */
export function circuitOf(name: Project, build: Build = "room"): Part[] {
  const parts: Part[] = JSON.parse(readFileSync(join(exportFolderOf(name), NETLIST), "utf8"));
  return parts.filter(({ isForRoom }) => build === "room" || !isForRoom);
}

/** The pins on each net, as `ref.pin`. A net with one pin joins nothing, and is left out. */
export function netsOf(parts: readonly Part[]): Record<string, string[]> {
  const nets: Record<string, string[]> = {};
  for (const { ref, pins } of parts) {
    for (const [pin, net] of Object.entries(pins)) (nets[net] ??= []).push(`${ref}.${pin}`);
  }
  return Object.fromEntries(Object.entries(nets).filter(([, pins]) => pins.length > 1));
}
