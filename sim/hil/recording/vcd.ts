// A run as a Value Change Dump (IEEE 1364). Every signal is one bit, which is all PulseView reads.
import { BUTTONS, COLORS, POSITIONS, colorAt } from "../../../firmware/engine/terms.ts";
import type { Button } from "../../../firmware/engine/terms.ts";
import type { EventOf, ProbeEvent } from "../../board/events.ts";
import { DEFAULT_BRIGHTNESS, brightnessAfter, lookOf } from "../scenario/looks.ts";
import { messageOf } from "../../bench/lines.ts";
import type { Recording } from "./format.ts";
import { isGap } from "./gaps.ts";

const TICKS_PER_MS = 100;
/** An event has no length, so it is drawn as a pulse that can be seen at a whole game's scale. */
const PULSE_MS = 20;
const GAME_EVENTS = ["boot", "strike", "stage", "solved", "failed", "opened", "warning"];
const GROUPS = ["pin", "press", "game", "light", "sound", "output"];

type Change = { readonly tick: number; readonly wire: string; readonly high: boolean };

const hasFrames = ({ entries }: Recording): boolean =>
  entries.some(({ event }) => event === "leds");

/** Each frame, with the brightness that the prop showed it at. */
function framesIn({ entries }: Recording): { leds: EventOf<"leds">; brightness: number }[] {
  const frames: ReturnType<typeof framesIn> = [];
  let [asked, brightness] = [DEFAULT_BRIGHTNESS, DEFAULT_BRIGHTNESS];
  for (const entry of entries) {
    if (entry.event === "step") asked = brightnessAfter(entry.step, asked);
    if (entry.event === "leds") frames.push({ leds: entry, brightness });
    // A command may be lost or refused, so it counts only once the prop reports the change.
    const message = messageOf(entry);
    const isChanged = message?.type === "setting" && message.name === "brightness";
    if (message?.type === "settings") asked = Number(message.brightness);
    else if (!isChanged) continue;
    // The prop redraws its lights before it reports.
    brightness = asked;
    Object.assign(frames.at(-1) ?? {}, { brightness });
  }
  return frames;
}

function changesIn(recording: Recording, probes: readonly ProbeEvent[]): Change[] {
  const changes: Change[] = [];
  const set = (t: number, wire: string, high: boolean): void =>
    void changes.push({ tick: Math.round(t * TICKS_PER_MS), wire, high });
  const pulse = (t: number, wire: string): void => {
    set(t, wire, true);
    set(t + PULSE_MS, wire, false);
  };
  const shown = new Map<Button, string>();
  const show = (t: number, button: Button, look: string): void => {
    if (shown.get(button) === look) return;
    shown.set(button, look);
    for (const word of [...COLORS, "white", "bright"]) {
      set(t, `light_${button}_${word}`, look.split(" ").includes(word));
    }
  };

  const isLive = !hasFrames(recording);
  for (const { leds, brightness } of framesIn(recording)) {
    for (const button of BUTTONS) show(leds.t, button, lookOf(leds[button], brightness));
  }
  for (const entry of recording.entries) {
    const { t } = entry;
    if (entry.event === "sound") pulse(t, `sound_${entry.clip}`);
    if (entry.event === "output") set(t, `output_${entry.name}`, entry.on);
    if (entry.event === "crash") pulse(t, "game_crash");
    if (isGap(entry)) {
      pulse(t, "game_lost");
      continue;
    }

    const message = messageOf(entry);
    if (message?.type === "press") pulse(t, `press_${message.button}`);
    if (message?.type === "game") pulse(t, "game_dealt");
    if (message?.type === "helped") pulse(t, `game_${message.how}`);
    if (message && GAME_EVENTS.includes(message.type)) pulse(t, `game_${message.type}`);
    // A live prop does not report its lights, but it does report the layout.
    if (message && "colors" in message && isLive) {
      for (const position of POSITIONS) show(t, position, colorAt(message.colors, position));
    }
  }
  for (const probe of probes) {
    if (probe.probe === "pin" && probe.signal !== probe.pin) {
      set(probe.t, `pin_${probe.pin}_${probe.signal}`, probe.level);
    }
    if (probe.probe === "power") set(probe.t, "pin_power", probe.on);
  }
  return changes.sort((a, b) => a.tick - b.tick);
}

/** With a virtual board's `probes`, it also has the pins: contact bounce, BUSY and the outputs. */
export function toVcd(recording: Recording, probes: readonly ProbeEvent[] = []): string {
  const changes = changesIn(recording, probes);
  const used = changes.filter((c) => c.high || !c.wire.startsWith("light")).map(({ wire }) => wire);
  // That a lock never opened is worth a flat line, where the recording would have shown it.
  const outputs = hasFrames(recording) ? ["output_solved", "output_strike"] : [];
  const rank = (wire: string): number => GROUPS.indexOf(wire.split("_")[0]);
  const wires = [...new Set([...used, "game_strike", "game_solved", ...outputs])]
    .sort()
    .sort((a, b) => rank(a) - rank(b));
  const codes = new Map(wires.map((wire, i) => [wire, `w${i}`]));

  const lines = [
    "$timescale 10 us $end",
    `$scope module ${recording.board} $end`,
    ...wires.map((wire) => `$var wire 1 ${codes.get(wire)} ${wire.replace(/\W/g, "_")} $end`),
    "$upscope $end",
    "$enddefinitions $end",
    "#0",
    ...wires.map((wire) => `0${codes.get(wire)}`),
  ];
  const highs = new Set<string>();
  let lastTick = 0;
  for (const { tick, wire, high } of changes) {
    if (high === highs.has(wire)) continue;
    highs[high ? "add" : "delete"](wire);
    if (tick > lastTick) lines.push(`#${(lastTick = tick)}`);
    lines.push(`${Number(high)}${codes.get(wire)}`);
  }
  // A reader draws up to the last time, so the last change needs one after it.
  return `${[...lines, `#${lastTick + PULSE_MS * TICKS_PER_MS}`].join("\n")}\n`;
}
