// The lost input and the radio, through Espruino's own C code and its Wifi module.
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { isReply } from "../../../sim/bench/lines.ts";
import { VirtualBroker } from "../../../sim/bench/network/index.ts";
import { AtFirmware } from "../../../sim/board/network/at-firmware.ts";
import { Usart } from "../../../sim/chip/peripherals/usart.ts";
import { messagesIn } from "../../../sim/hil/index.ts";
import { SET_UP, command, published } from "../../firmware/networked-prop.ts";
import { DEAL, linesOf, outputsOf, serialLinesOf, startProp, times } from "../../firmware/prop.ts";
import { hasChip } from "./support.ts";

describe.skipIf(!hasChip("wifi"))("on the Espruino WiFi's chip", () => {
  function start(network = new VirtualBroker()) {
    const prop = startProp([], { target: "chip", board: "wifi", network, bootMs: 4000 });
    onTestFinished(() => prop.bench.close());
    return prop;
  }

  /** An LED frame can cost a starting radio its "ready". The Wifi module then waits 10 s for it. */
  function startOnline() {
    const prop = start();
    prop.run(SET_UP.map((send) => ({ send })));
    const step = () => linesOf(prop.log, "network").at(-1)?.step;
    for (let second = 0; second < 20 && step() !== "online"; second++) prop.run(1000);
    expect(step()).toBe("online");
    prop.run(2000);
    return prop;
  }

  test("a line that the chip cut is refused, and the same line in marked pieces is run", () => {
    const prop = start();
    const write = (text, waitMs) => {
      prop.bench.writeSerial(Buffer.from(text));
      return messagesIn(prop.run(waitMs));
    };
    const line = `set wifi-password ${"x".repeat(53)}\n`;
    write("help\n", 8);
    expect(write(line, 1000).filter(isReply)).toMatchObject([
      { type: "help" },
      { message: expect.stringContaining("did not arrive whole") },
    ]);
    write("help\n", 8);
    expect(write(`${line.slice(0, 63)}\x05`, 500)).toContainEqual({ type: "more" });
    expect(write(line.slice(63), 500).filter(isReply)).toEqual([{ type: "ok" }]);
  });

  test("it joins Café with red,green, and a game is dealt, played and solved", () => {
    const wifi = { ssid: Buffer.from("Café").toString("latin1"), password: "red,green" };
    const prop = start(Object.assign(new VirtualBroker(), { wifi }));
    const lines = [...SET_UP, "set wifi-ssid Café", "set wifi-password red,green"];
    prop.run(
      lines.map((send) => ({ send })),
      10_000,
    );
    expect(linesOf(prop.log, "network").at(-1).step).toBe("online");
    const events = prop.run(
      command(DEAL),
      1000,
      "stumble",
      1200,
      "left",
      1500,
      command("solve"),
      1000,
    );
    expect(published(events, "reply")).toEqual([{ type: "ok" }, { type: "ok" }]);
    expect(published(events, "state").at(-1)).toMatchObject({ stage: 2, phase: "solved" });
    expect(outputsOf(events)).toEqual(["solved on"]);
  });

  test("30 long commands get their replies, and a flood runs nothing damaged and passes", () => {
    const prop = startOnline();
    const burst = (count) => times(count, command("reset 123456".padStart(256)));
    const events = prop.run(burst(30), 6000);
    expect(published(events, "reply")).toHaveLength(30);
    expect(linesOf(events, "network")).toEqual([]);
    prop.run(burst(100), 15_000);
    expect(published(prop.run(command("hint"), 500), "reply")).toMatchObject([{ type: "hint" }]);
    const seeds = linesOf(prop.log, "game").map(({ seed }) => seed);
    expect(new Set(seeds.slice(1))).toEqual(new Set([123456]));
  });

  test("a prop that is kept busy for 20 s stays online, and obeys its broker", () => {
    const prop = startOnline();
    const round = [command("reset"), 200, "stumble", 200, { send: "reset" }, 200, "stumble", 200];
    const events = prop.run(times(20, round), 3000);
    expect(linesOf(events, "network")).toEqual([]);
    expect(published(events, "reply")).toHaveLength(20);
  });

  // A line on USB at that moment would cost the radio bytes: see radio-hold.ts.
  test("the radio is silent while a message to it is in Espruino's output buffer", () => {
    const prop = startOnline();
    const [toRadio, toChip] = [AtFirmware, Usart].map((end) => vi.spyOn(end.prototype, "receive"));
    onTestFinished(() => void vi.restoreAllMocks());
    prop.run(command("status"));
    const hasBegun = () => toRadio.mock.calls.join("").includes('reply{"type":"status"');
    for (let ms = 0; ms < 1000 && !hasBegun(); ms++) prop.run(1);
    toChip.mockClear();
    prop.run(command("hint"), 15);
    expect(toRadio.mock.contexts.at(-1).sending).toBeDefined();
    expect(toChip).not.toHaveBeenCalled();
    expect(published(prop.run(1000), "reply")).toMatchObject([
      { type: "status" },
      { type: "hint" },
    ]);
  });

  test("the radio's traffic is not printed at Espruino's prompt", () => {
    const prop = startOnline();
    const lines = serialLinesOf(prop.run({ send: "repl" }, 1000, { send: "6*7" }, 200));
    expect(lines.join()).toContain("=42");
    expect(lines.join()).not.toContain("AT+");
  });

  test("edges cost the radio no bytes, and a reply that never comes costs under 4 s", () => {
    const prop = startOnline();
    const spikes = Array.from({ length: 60 }, () => [{ close: "up" }, 0.2, { open: "up" }, 7]);
    const lines = Array.from({ length: 5 }, () => command("set volume 10\r\n"));
    const events = prop.run(lines, spikes.flat(), 2500);
    expect(published(events, "reply")).toEqual(lines.map(() => ({ type: "ok" })));
    expect(linesOf(events, "network")).toEqual([]);

    const answer = vi.spyOn(AtFirmware.prototype, "answer");
    onTestFinished(() => answer.mockRestore());
    answer.mockImplementationOnce(function (this: AtFirmware) {
      this.answer("");
    });
    const steps = linesOf(prop.run(command("status"), 4000), "network").map(({ step }) => step);
    expect(steps).toEqual(["tcp", "login", "topic", "online"]);
  });
});
