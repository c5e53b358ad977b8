import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../../../firmware/boards/index.ts";
import { BUTTONS } from "../../../../firmware/engine/terms.ts";
import { messagesIn } from "../../../../sim/bench/lines.ts";
import { noInterpreter, onBoth } from "./both.ts";

const typesIn = (events) => messagesIn(events).map(({ type }) => type);
const POWER_CUT = [{ power: "off" }, { wait: 300 }, { power: "on" }, { wait: 2500 }] as const;

describe.skipIf(noInterpreter)("the real interpreter does as Node does", () => {
  test.each(BOARD_NAMES)("%s: a whole game with strikes, online if it has a radio", (board) => {
    const events = onBoth(board, (player) => {
      player.setUp();
      player.command("reset 4294967295");
      player.solve({ mistakes: [1, 6], watchMs: 1800 });
      player.step({ wait: 3500 });
      player.command("status");
    });
    expect(messagesIn(events).at(-1)).toMatchObject({ phase: "solved", stage: 5, strikes: 2 });
    expect(events.some(({ event }) => event === "mqtt")).toBe(board !== "pico");
  });

  test.each(BOARD_NAMES)("%s: a room, through power cuts, a torn write and a reboot", (board) => {
    const events = onBoth(board, (player) => {
      player.set({ mode: "room", stages: 2, colorblind: "on", "strike-limit": 3, seed: 7 });
      player.step({ close: "reset" }, { wait: 150 }, { open: "reset" }, { wait: 1500 });
      player.step({ tap: "stumble" }, { wait: 2500 }, ...POWER_CUT);
      player.step({ tear: 2 }, { send: "set volume 3" }, { wait: 100 }, ...POWER_CUT);
      player.step({ close: "disable" }, { wait: 300 }, { open: "disable" }, { wait: 300 });
      player.solve({ mistakes: [1] });
      player.step({ send: "reboot" }, { wait: 1000 });
      player.command("status");
    });
    expect(typesIn(events).filter((type) => type === "boot")).toHaveLength(4);
    expect(messagesIn(events).at(-1)).toMatchObject({ unlocked: true, strikes: 1 });
  });

  test("commands, good and bad", () => {
    const good = [
      ...["help", "settings", "wiring", "position", "  HiNt ", "reset 010", "press Stumble"],
      ...["deal RYGB red:up,green:right GYBR,YRBG", "shuffle RGBY", "assist wordlights on"],
      ...["disable", "enable", "solve", "set volume 010", "set tempo 150", "set level table"],
      ...["set time-limit off", "set name a-B_9", 'set wifi-password " päss wörd €\\ "'],
      ...["set wifi-ssid Café", "set mqtt-host 10.0.0.1", "set mqtt-user $&$1", "settings"],
    ];
    const bad = [
      ...["nonsense", "constructor", "on", "clone", "toString", "length", "__proto__", "stätus"],
      ...["press", "press length", "press up up", "reset -1", "reset 1.5", "reset 0x10"],
      ...["reset 4294967296", "reset 1e3", "deal RRRR red:up", "deal RYGB red:", "deal RYGB :"],
      ...["deal RYGB red:up,", "shuffle RGB", "set", "set on 1", "set length 1", "set volume 31"],
      ...["set volume", "set volume 1x", "set mode ünïcode", "set name a/b", "set mqtt-host 1.2.3"],
      ...["set mqtt-host 1.2.3.010", "assist on on", "test close up", "\0", "\x7f", '"', "`${1}`"],
      ...["x".repeat(256), "x".repeat(257), "é".repeat(129), "status ".repeat(200)],
    ];
    onBoth("wifi", (player) => {
      const refused = (line: string) => player.command(line).type === "error";
      expect(good.filter(refused)).toEqual([]);
      expect(bad.filter((line) => !refused(line))).toEqual([]);
      const inTurn = ["reset", "press stumble", "selftest", "disable", "solve"];
      expect(inTurn.filter(refused)).toEqual(["selftest", "solve"]);
      player.step({ send: "\r\n \t\r\nstatus\rhint\r\n" }, { wait: 200 }, ...POWER_CUT);
      player.command("settings");
    });
  });

  test("a self-test that finds faults", () => {
    const events = onBoth("pico", (player) => {
      player.step({ fault: "swapped-buttons" }, { fault: "clip-missing-up" }, { wait: 4000 });
      player.command("selftest");
      for (const tap of ["up", "left", "right", "down", "stumble", "up", "right"] as const) {
        player.step({ wait: 3000 }, { tap });
      }
      player.step({ wait: 90_000 });
    });
    expect(messagesIn(events).find(({ type }) => type === "checked")).toMatchObject({
      problems: expect.arrayContaining([expect.objectContaining({ problem: "swapped" })]),
    });
  });

  test.each(["pico", "esp32"] as const)("%s: test mode, and handing back the port", (board) => {
    const events = onBoth(board, (player) => {
      player.step({ wait: 2500 });
      for (const line of ["test on", "test close stumble", "test open stumble", "solve"]) {
        player.command(line);
      }
      player.step({ wait: 6000 }, { send: "repl" }, { wait: 2000 });
    });
    expect(typesIn(events)).toEqual(expect.arrayContaining(["trace", "press", "testing"]));
  });

  test("failing parts, a time limit and a flood", () => {
    const events = onBoth("pico", (player) => {
      player.set({ "time-limit": 5 });
      player.command("reset");
      player.step({ fault: "player-noise" }, { fault: "long-bounce" }, { fault: "spikes" });
      player.step({ fault: "player-missing" }, { tap: "stumble" }, { wait: 6000 });
      player.step({ repair: "spikes" }, { fault: "chatter-up" }, { wait: 2500 });
      player.step({ repair: "player-missing" }, { send: "x\n".repeat(20) }, { wait: 4000 });
    });
    expect(typesIn(events)).toEqual(expect.arrayContaining(["failed", "fault"]));
  });

  test("test mode starts on the default settings, and never changes the owner's", () => {
    onBoth("pico", (player) => {
      for (const line of ["set tempo 80", "test on", "set volume 3"]) player.command(line);
      expect(player.command("settings")).toMatchObject({ tempo: 100, volume: 3, stages: 5 });
      player.command("test off");
      expect(player.command("settings")).toMatchObject({ tempo: 80, volume: 18 });
    });
  });

  test.each(BOARD_NAMES)("%s: commands and presses in a seeded random order", (board) => {
    const line = fc.constantFrom(
      ...["status", "hint", "position", "reset", "solve", "disable", "enable", "selftest"],
      ...["test on", "test close up", "test off", "reboot", "press stumble", "set mode room"],
      ...["set lock pulse", "set stages 1", "set time-limit 2", "set strike-limit 1"],
      ...["set level memory", "set volume 0", "assist colorblind on"],
    );
    const step = fc.oneof(
      fc.record({ send: line }),
      fc.record({ tap: fc.constantFrom(...BUTTONS) }),
    );
    const steps = fc.sample(step, { seed: BOARD_NAMES.indexOf(board), numRuns: 100 });
    const events = onBoth(board, (player) => {
      for (const step of steps) player.step({ ...step }, { wait: 350 });
    });
    expect(typesIn(events)).toEqual(expect.arrayContaining(["ok", "error", "press"]));
  });

  test("a crash and a hang", () => {
    const events = onBoth("pico", ({ bench }) => {
      for (const fault of ["exception", "hang"] as const) {
        [{ wait: 2500 }, { fault }, { wait: 12_000 }].forEach((step) => bench.step(step));
      }
    });
    expect(messagesIn(events).filter(({ type }) => type === "boot")).toHaveLength(3);
  });
});
