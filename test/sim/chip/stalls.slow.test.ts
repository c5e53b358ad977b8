// A host that stops reading and an erase, through Espruino's own C code.
import { describe, expect, onTestFinished, test } from "vitest";
import { CHIP_BOARDS } from "../../../sim/chip/models.ts";
import { memoryBefore, tapThrough } from "../../firmware/erase.ts";
import { afterDeafSpell, linesOf, serialLinesOf, startProp } from "../../firmware/prop.ts";
import { hasChip } from "./support.ts";

describe.for(CHIP_BOARDS)("on the %s's chip", (board) => {
  function start(options = {}) {
    const prop = startProp([], { target: "chip", board, bootMs: 4000, ...options });
    onTestFinished(() => prop.bench.close());
    return prop;
  }

  test.skipIf(!hasChip(board))("a line stands alone after one that was cut", () => {
    const prop = start();
    prop.run({ send: "status" }, 1000);
    expect(serialLinesOf(prop.log)).not.toContain("");
    for (const line of ["status", "hint"]) {
      const [cut, next] = afterDeafSpell(prop, line, 2200);
      expect(cut.length).toBeLessThanOrEqual(63);
      expect(JSON.parse(next).type).toBe("hint");
      prop.run(2000, { send: "hint" }, 200);
    }
    expect(serialLinesOf(prop.run({ send: "hint" }, 200))).toHaveLength(1);
  });

  test.skipIf(!hasChip(board))("a winning press in a stall beats the time limit", () => {
    const prop = start({ bootMs: 9000 });
    for (const line of ["set time-limit 10", "deal RYGB red:up GYBR"]) prop.ask(line);
    prop.run("stumble", 8700, { fault: "host-not-reading" }, { send: "help" }, 300, "left", 3000);
    prop.run({ repair: "host-not-reading" }, 2000);
    const [status] = linesOf(prop.run({ send: "status" }, 500), "status");
    expect(status).toMatchObject({ result: "play", seconds: 9 });
  });

  test.skipIf(!hasChip(board))("a modem probe's frame does not spoil the next line", () => {
    const prop = start();
    prop.bench.writeSerial(Buffer.from("7e0078f07e", "hex"));
    expect(linesOf(prop.run(500, { send: "solve" }, 500), "solved")).toHaveLength(1);
  });

  test.skipIf(!hasChip(board))("every tap is kept as the journal's bank moves", () => {
    const taps = tapThrough(start({ memory: memoryBefore("move", board) }), "reset", 160, 6);
    expect(taps.filter((tap) => !tap.wasReported)).toEqual([]);
  });

  test.skipIf(!hasChip(board))("with no rest, a tap is missed only in the dark of an erase", () => {
    const taps = tapThrough(start({ memory: memoryBefore("erase", board) }), "reset", 160, 6);
    expect(taps.filter((tap) => !tap.wasDark && !tap.wasReported)).toEqual([]);
    expect(taps.map((tap) => tap.wasDark)).toContain(true);
    expect(taps.at(-1).wasDark).toBe(false);
  });
});
