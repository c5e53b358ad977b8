import { describe, expect, test } from "vitest";
import { OWN_USB, rig as anyRig, STOPWATCH } from "./rig.ts";

/** This board has free pages to erase. */
const rig: typeof anyRig = (program, options) => anyRig(program, { board: "wifi", ...options });
const ERASE_1S = `require("Flash").erasePage(0x08008000);`.repeat(4);

describe("timers", () => {
  test("pass on their arguments, and wait at least 0.1 ms", () => {
    const { notes } = rig(`${STOPWATCH}
      setTimeout((a, b) => note([ms(), a, b]), 2.5, "a", "b");
      setTimeout(() => note(ms()), 0);
      setTimeout(() => note(ms()), NaN);`).run(10);
    expect(notes).toEqual([0.1, 0.1, [2.5, "a", "b"]]);
  });

  test("reuse ids, so a stale id clears another timer", () => {
    const board = rig(`
      const stale = setTimeout(() => {}, 1);
      clearTimeout(stale);
      note(setTimeout(() => note("fired"), 1) === stale);
      clearTimeout(stale);
      clearTimeout(99);`).run(10);
    expect(board.notes).toEqual([true]);
    expect(board.crashes()).toEqual([]);
  });

  test("are all cleared by no argument, and refuse undefined", () => {
    const board = rig(`setInterval(note, 1); setTimeout(note, 1);
      clearTimeout(); clearInterval(undefined);`).run(10);
    expect(board.notes).toEqual([]);
    expect(board.crashes()).toEqual([expect.stringContaining("clearInterval(undefined)")]);
  });

  test("an interval makes up the turns that a stall cost it", () => {
    const { notes } = rig(`${STOPWATCH} setInterval(() => note(ms()), 400); ${ERASE_1S}`).run(1300);
    expect(notes).toEqual([1000, 1000, 1200]);
  });
});

describe("a blocking call", () => {
  const stalledBy = (call: string) => `${STOPWATCH}
    pinMode("B3", "input_pullup");
    setWatch((edge) => note([msOf(edge.time), ms()]), "B3", { repeat: true });
    setTimeout(() => note("timer"), 10);
    ${call}
    digitalWrite("B14", 1);`;
  // USB takes 63 bytes in each ms, until the rest fits the buffer.
  const program = stalledBy(`USB.print("x".repeat(63 * 1000 + 256));`);

  test("keeps one edge of a pin if it is an erase, with the level and the time at its end", () => {
    const board = rig(stalledBy(ERASE_1S)).run(100, { close: "up" }, 50, { open: "up" }, 2000);
    expect(board.notes).toEqual([[250, 1000], "timer"]);
  });

  test("delays what follows, while edges queue with their true times, ahead of timers", () => {
    const board = rig(program).run(100, { close: "up" }, 50, { open: "up" }, 2000);
    expect(board.notes).toEqual([[100, 1000], [150, 1000], "timer"]);
    expect(board.all("output")).toEqual([{ event: "output", t: 1000, name: "solved", on: true }]);
  });

  test("never gets to what follows if the power goes", () => {
    expect(rig(program).run(500, { power: "off" }, 2000).all("output")).toEqual([]);
  });

  test("loses the edges that overflow Espruino's buffer", () => {
    const board = rig(program);
    for (let press = 0; press < 100; press++) board.run({ close: "up" }, 1, { open: "up" }, 1);
    expect(board.run(1000).notes).toHaveLength(170 + 1);
    expect(board.bench.inspect().lostInputs).toBe(30);
  });
});

describe("an exception", () => {
  test("is a crash, reaches the handler, and leaves the rest running", () => {
    const board = rig(`
      process.on("uncaughtException", (error) => note(error.message));
      setTimeout(() => { throw new Error("oops"); }, 1);
      setTimeout(note, 2, "alive");`).run(5);
    expect(board.all("crash")).toEqual([{ event: "crash", t: 1, message: "Uncaught Error: oops" }]);
    expect(board.notes).toEqual(["oops", "alive"]);
  });

  test("can be injected, once", () => {
    const board = rig(`setInterval(note, 10, "tick");`).run({ fault: "exception" }, 30);
    expect(board.crashes()).toEqual(["Uncaught Error: Injected fault"]);
    expect(board.notes).toEqual(["tick", "tick"]);
  });

  test.each(["Date.now()", "console.log(1)", "new Map()", `require("fs")`, "undeclared = 1"])(
    "is what %s gives",
    (program) => expect(rig(program).crashes()).toHaveLength(1),
  );
});

describe("the watchdog", () => {
  const resets = (board: ReturnType<typeof rig>) =>
    board.all("crash").flatMap(({ t, message }) => (message.startsWith("Watchdog") ? [t] : []));

  test("ends a hang, counting from the last kick", () => {
    const board = rig(`${OWN_USB} E.enableWatchdog(2, false); setInterval(E.kickWatchdog, 500);`);
    expect(resets(board.run(10_100, { fault: "hang" }, 10_000))).toEqual([12_000]);
    expect(board.bench.inspect().boots).toBe(2);
  });

  test("is kicked by an idle loop only when asked, and not by a blocked one", () => {
    expect(resets(rig("E.enableWatchdog(2, false)").run(3000))).toEqual([2000]);
    expect(resets(rig("E.enableWatchdog(2, true)").run(60_000))).toEqual([]);
    const blocked = rig(`E.enableWatchdog(0.5, true); setTimeout(() => { ${ERASE_1S} }, 700);`);
    expect(resets(blocked.run(1500))).toEqual([1200]);
  });

  test("cannot wait longer than the STM32's counter holds", () => {
    expect(rig("E.enableWatchdog(27)").crashes()[0]).toContain("Maximum watchdog timeout");
  });

  test("with none, a hang lasts", () => {
    const board = rig("setInterval(note, 10)").run({ fault: "hang" }, 60_000);
    expect(board.notes).toEqual([]);
  });
});

describe("a reset", () => {
  test("shows its cause in RCC_CSR, until the flags are removed", () => {
    const { notes } = rig(`
      const flags = peek32(0x40023874);
      poke32(0x40023874, flags | 1 << 24);
      note(flags >>> 24);
      if (flags & 1 << 27) E.reboot();
      if (flags & 1 << 28) E.enableWatchdog(1, false);`).run(5000);
    expect(notes).toEqual([0x0e, 0x14, 0x24]);
  });

  test("is the only register there is", () => {
    expect(rig("peek32(0x20000000)").crashes()[0]).toContain("no register");
    expect(rig("poke32(0x40023874, 1 << 24)").crashes()[0]).toContain("LSION");
  });

  test("restarts the ESP32's time, and not the STM32's", () => {
    const program = "note(getTime()); setTimeout(E.reboot, 900);";
    expect(rig(program).run(1500).notes).toEqual([946684800, 946684801]);
    expect(rig(program, { board: "esp32" }).run(1500).notes).toEqual([0, 0]);
  });

  test("gives the ESP32 the same random numbers again, and not the STM32", () => {
    const program = "note(E.hwRand()); setTimeout(E.reboot, 900);";
    expect(new Set(rig(program).run(2500).notes).size).toBe(3);
    expect(new Set(rig(program, { board: "esp32" }).run(2500).notes).size).toBe(1);
  });
});
