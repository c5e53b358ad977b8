import { describe, expect, test } from "vitest";
import CLIP_MS from "../../../hardware/voice/durations.json" with { type: "json" };
import type { FaultName } from "../../../sim/board/faults.ts";
import { OWN_USB, rig } from "./rig.ts";

// Spelled out from the datasheet, so that they owe nothing to the model.
const LEFT = "7E FF 06 0F 00 01 02 FE E9 EF";
const LEFT_WITH_ACK = "7E FF 06 0F 01 01 02 FE E8 EF";
const LEFT_NO_SUM = "7E FF 06 0F 00 01 02 EF";
const UP = "7E FF 06 0F 00 01 01 FE EA EF";
const SILENCE = "7E FF 06 0F 00 01 0F FE DC EF";
const CLUE = "7E FF 06 0F 00 01 1F FE CC EF";
const FIRST_COPIED = "7E FF 06 03 00 00 01 FE F7 EF";
const MUTE = "7E FF 06 06 00 00 00 FE F5 EF";
const STOP = "7E FF 06 16 00 00 00 FE E5 EF";
const RESET = "7E FF 06 0C 00 00 00 FE EF EF";
const STATUS = "7E FF 06 42 00 00 00 FE B9 EF";
const VOLUME = "7E FF 06 43 00 00 00 FE B8 EF";

/** The time for a frame to reach the board by USB and then the player at 9600 baud. */
const TRANSIT_MS = 10 / 64 + 100 / 9.6;

/** The board passes bytes between the host and the player. */
function player(faults: FaultName[] = [], { startMs = 3100, seed = 1, card = undefined } = {}) {
  const relay = `${OWN_USB} Serial1.setup(9600, { tx: "B6", rx: "B7" });
    pinMode("B1", "input_pullup");
    USB.on("data", (bytes) => Serial1.write(bytes));
    Serial1.on("data", note);`;
  const board = rig(relay, { seed, card }).run(...faults.map((fault) => ({ fault })), startMs);
  const frames = () => board.probed("frame").filter(({ to, t }) => to === "board" && t >= startMs);
  return {
    ...board,
    /** Returns when the frame arrives. */
    send(frame: string, thenWaitMs = 4000) {
      const arrivesMs = board.bench.nowMs + TRANSIT_MS;
      board.bench.writeSerial(Buffer.from(frame.replaceAll(" ", ""), "hex"));
      board.run(thenWaitMs);
      return arrivesMs;
    },
    frames,
    replies: () => frames().map(({ meaning }) => meaning),
    clips: () => board.all("sound").map(({ clip }) => clip),
    busy: () => board.probed("pin").filter(({ signal, t }) => signal === "busy" && t > 0),
  };
}

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);

function expectWithin(value: number, least: number, most: number) {
  expect(value).toBeGreaterThanOrEqual(least - 0.01);
  expect(value).toBeLessThanOrEqual(most + 0.01);
}

describe("the usual player", () => {
  test("says that it is ready within 0.5 to 1.5 s", () => {
    for (const seed of SEEDS) {
      const board = player([], { seed });
      expectWithin(board.probed("frame")[0].t, 500, 1500);
      expect(Buffer.from(board.notes.join(""), "latin1").toString("hex")).toBe(
        "7eff063f000002febaef",
      );
    }
  });

  test("sounds 60 to 150 ms after a command, with BUSY low for as long as the clip", () => {
    for (const seed of SEEDS) {
      const board = player([], { seed });
      const sentMs = board.send(LEFT);
      const [{ t, clip }] = board.all("sound");
      expect(clip).toBe("left");
      expectWithin(t - sentMs, 60, 150);
      const [fall, rise] = board.busy();
      expect([fall.t, fall.level]).toEqual([t, false]);
      expect(rise.t - t).toBeCloseTo(CLIP_MS.left);
      expect(board.replies()).toEqual(["finished"]);
    }
  });

  test("loses a volume that is sent while it starts", () => {
    const board = player([], { startMs: 100 });
    board.send(MUTE);
    board.send(VOLUME);
    expect(board.replies()).toEqual(["error: starting", "ready", "volume 001E"]);
  });

  test.each([
    [29, []],
    [31, ["left"]],
  ])("given a command %d ms after the last, plays %j", (gapMs, clips) => {
    const board = player();
    board.send(STOP, gapMs);
    board.send(LEFT);
    expect(board.clips()).toEqual(clips);
  });

  test("drives BUSY with no sound for the silent clip, and at volume 0", () => {
    const board = player();
    for (const frame of [SILENCE, MUTE, LEFT]) board.send(frame);
    expect(board.busy()).toHaveLength(4);
    expect(board.clips()).toEqual([]);
  });

  test("stops, says whether it plays, and forgets its volume in a reset", () => {
    const board = player();
    board.send(MUTE);
    board.send(LEFT, 200);
    for (const frame of [STATUS, STOP]) board.send(frame, 40);
    for (const frame of [STATUS, RESET, VOLUME]) board.send(frame);
    expect(board.replies()).toEqual(["status 0201", "status 0200", "ready", "volume 001E"]);
  });

  test("refuses a wrong sum, takes none, and finds a frame after noise", () => {
    const board = player();
    for (const frame of [LEFT.replace("E9", "E8"), LEFT_NO_SUM, `00 7E 7E FF ${UP}`]) {
      board.send(frame);
    }
    expect(board.replies()[0]).toBe("error: checksum");
    expect(board.clips()).toEqual(["left", "up"]);
  });

  test("has a clue only on a card that is given one", () => {
    const [plain, themed] = [player(), player([], { card: { clue: 40_000 } })];
    for (const board of [plain, themed]) board.send(CLUE, 41_000);
    expect([plain.clips(), plain.replies()]).toEqual([[], ["error: no file"]]);
    expect(themed.clips()).toEqual(["clue"]);
    expect(themed.busy()[1].t - themed.busy()[0].t).toBeCloseTo(40_000);
  });

  test("plays command 03 in the order of copying, not of names", () => {
    const board = player();
    board.send(FIRST_COPIED);
    expect(board.clips()).toEqual([expect.not.stringMatching(/^up$/)]);
  });
});

describe("with a fault", () => {
  test.each<[FaultName, string, string[], string[]]>([
    ["player-missing", LEFT_WITH_ACK, [], []],
    ["card-missing", LEFT, [], ["error: card"]],
    ["clip-missing-left", LEFT, [], ["error: no file"]],
    ["clone-double-finish", LEFT, ["left"], ["finished", "finished"]],
    ["clone-no-checksum", LEFT, [], ["error: short frame"]],
    ["clone-no-checksum", LEFT_NO_SUM, ["left"], ["clone finished"]],
    ["clone-needs-checksum", LEFT_NO_SUM, [], ["error: short frame"]],
    ["clone-no-ready", RESET, [], []],
    ["clone-no-replies", LEFT_WITH_ACK, ["left"], []],
    ["clone-slow-ack", LEFT_WITH_ACK, ["left"], ["finished", "ack"]],
  ])("%s, %s plays %j and gets %j", (fault, frame, clips, replies) => {
    const board = player([fault]);
    board.send(frame);
    expect([board.clips(), board.replies()]).toEqual([clips, replies]);
  });

  test.each([
    ["player-slow", 300, 500],
    ["clone-no-ready", 1200, 2400],
  ] as const)("%s, sound takes %d to %d ms, after a start of 3 s", (fault, least, most) => {
    const board = player([fault], { startMs: 2900 });
    board.send(UP);
    const sentMs = board.send(LEFT);
    expect(board.clips()).toEqual(["left"]);
    expectWithin(board.all("sound")[0].t - sentMs, least, most);
  });

  test("clone-slow-replies, a reply takes 350 to 500 ms", () => {
    const board = player(["clone-slow-replies"]);
    const sentMs = board.send(STATUS);
    expectWithin(board.frames()[0].t - sentMs, 350, 500);
  });

  test("clone-drops-acks, some acks come and every clip plays", () => {
    const board = player(["clone-drops-acks"]);
    for (let count = 0; count < 40; count++) board.send(LEFT_WITH_ACK);
    expectWithin(board.replies().filter((reply) => reply === "ack").length, 10, 30);
    expect(board.clips()).toHaveLength(40);
  });

  test.each([
    [[], 500, 1000],
    [[STOP], 60, 150],
  ])("clone-late-interrupt, a clip after %j takes %d to %d ms", (first, least, most) => {
    const board = player(["clone-late-interrupt"]);
    board.send(LEFT, 200);
    for (const frame of first) board.send(frame, 40);
    const sentMs = board.send(UP);
    expectWithin(board.all("sound")[1].t - sentMs, least, most);
  });

  test.each([
    [[], 500, 1000],
    [[STOP], 60, 150],
  ])("clone-late-after-end, a clip after %j takes %d to %d ms", (first, least, most) => {
    const board = player(["clone-late-after-end"]);
    for (const frame of [LEFT, ...first]) board.send(frame);
    const sentMs = board.send(UP);
    expectWithin(board.all("sound")[1].t - sentMs, least, most);
  });

  test.each([
    ["clone-gap-100", 49, 101],
    ["clone-gap-150", 149, 151],
  ] as const)("%s, a command is dropped after %d ms, and not after %d", (fault, short, long) => {
    const board = player([fault]);
    board.send(STOP, short);
    board.send(LEFT);
    board.send(STOP, long);
    board.send(UP);
    expect(board.clips()).toEqual(["up"]);
  });

  test.each(["clone-busy-high", "clone-busy-low"] as const)("%s, BUSY stays as it is", (fault) => {
    const board = player([fault]);
    board.send(LEFT);
    expect([board.clips(), board.replies()]).toEqual([["left"], ["finished"]]);
    expect(board.busy().filter(({ t }) => t > 100)).toEqual([]);
  });

  test("player-wedged, it floods error 3 and plays nothing until it is reset", () => {
    const board = player(["player-wedged"]);
    board.send(LEFT);
    expect(new Set(board.replies())).toEqual(new Set(["error: short frame"]));
    for (const frame of [RESET, UP]) board.send(frame);
    expect([board.clips(), board.replies().slice(-2)]).toEqual([["up"], ["ready", "finished"]]);
  });

  test("player-resetting, it keeps coming back at full volume", () => {
    const board = player();
    board.send(MUTE);
    board.run({ fault: "player-resetting" }, 62_000, { repair: "player-resetting" }, 2000);
    board.send(LEFT);
    expect(board.replies().filter((reply) => reply === "ready").length).toBeGreaterThan(3);
    expect(board.clips()).toEqual(["left"]);
  });

  test("it tells of its card going and coming, and starts when plugged back in", () => {
    const board = player();
    board.run({ fault: "card-missing" }, 100, { repair: "card-missing" }, 100);
    board.run({ fault: "player-missing" }, 100, { repair: "player-missing" }, 2000);
    expect(board.replies()).toEqual(["card out", "card in", "ready"]);
  });

  test("player-noise, the board gets bytes that no frame holds", () => {
    const board = player(["player-noise", "player-missing"]);
    expect(board.notes.length).toBeGreaterThan(6);
  });
});

test("BUSY that a stalled program has read as low does rise again, if a stop overtakes the clip", () => {
  const write = (frame: string) => `Serial1.write([0x${frame.replaceAll(" ", ",0x")}])`;
  const program = `${OWN_USB} Serial1.setup(9600, { tx: "B6", rx: "B7" });
    var busy = new Pin("B1"); pinMode(busy, "input_pullup");
    setWatch((edge) => note(edge.state), busy, { repeat: true, edge: "both" });
    setTimeout(() => ${write(LEFT)}, 3100);
    setTimeout(() => {
      ${write(STOP)};
      require("Flash").erasePage(0x08008000);
      note(busy.read() ? "high" : "low");
    }, 3140);`;
  const { notes } = rig(program, { board: "wifi" }).run(4000);
  expect(notes).toEqual(["low", true]);
});
