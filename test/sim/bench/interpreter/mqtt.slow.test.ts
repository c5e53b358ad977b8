import { generate } from "mqtt-packet";
import { describe, expect, test } from "vitest";
import { VirtualBroker } from "../../../../sim/bench/network/virtual-broker.ts";
import type { Peer } from "../../../../sim/board/network/host.ts";
import { TOPICS } from "../../../../tools/benchmark/game-driver.ts";
import { noInterpreter, onBoth } from "./both.ts";

/** Lets a test put its own bytes on the connection. */
class TappedBroker extends VirtualBroker {
  peer!: Peer;
  /** Keeps the broker's own packets from landing in the middle of the test's. */
  muted = false;
  override connect(address: string, port: number, peer: Peer) {
    this.peer = peer;
    return super.connect(address, port, {
      ...peer,
      data: (bytes) => void (this.muted || peer.data(bytes)),
    });
  }
}

const command = (payload: string, retain = false) =>
  generate({ cmd: "publish", topic: TOPICS.command, payload, retain, qos: 0, dup: false });

/** A stale command, a length of two bytes, bytes over 127, and the ping's answer that frees them. */
const STREAM = Buffer.concat([
  command("solve", true),
  command("enable".padEnd(110)),
  command("é"),
  generate({ cmd: "pingresp" }),
]).toString("latin1");

const published = (events, topic: string) =>
  events.filter((it) => it.event === "mqtt" && it.topic === topic).map((it) => it.payload);
const repliesIn = (events) => published(events, TOPICS.reply).map((it) => JSON.parse(it).type);

describe.skipIf(noInterpreter)("the MQTT client on the real interpreter", () => {
  test("reads packets that are joined, cut at each byte in turn, and cut at all of them", () => {
    const cuts = [...STREAM].map((_, at) => [STREAM.slice(0, at), STREAM.slice(at)]);
    const events = onBoth(
      "wifi",
      (player, broker) => {
        player.setUp();
        broker.muted = true;
        for (const pieces of [...cuts, [...STREAM]]) {
          for (const piece of pieces.filter(Boolean)) {
            broker.peer.data(piece);
            player.step({ wait: 1 });
          }
          // The radio takes about 60 ms to hand that over, and the replies have to get out.
          player.step({ wait: 120 });
        }
        // With its header, a single byte takes it 8 ms.
        player.step({ wait: 2000 });
        expect(player.command("status")).toMatchObject({ phase: "ready", network: "online" });
      },
      () => new TappedBroker(),
    );
    expect(repliesIn(events)).toEqual([...cuts, "bytes"].flatMap(() => ["ok", "error"]));
  });

  test.each(["wifi", "esp32"] as const)(
    "%s: logs in through split packets, and returns",
    (board) => {
      const events = onBoth(board, (player) => {
        player.step({ fault: "packets-split" }, { fault: "packets-joined" });
        player.setUp();
        player.publish("x".repeat(700));
        player.step({ wait: 1000 }, { fault: "broker-lost" }, { wait: 2000 });
        player.step({ repair: "broker-lost" }, { wait: 6000 });
        player.publish("solve");
        player.step({ wait: 1000 });
      });
      expect(repliesIn(events)).toEqual(["error", "ok"]);
      expect(JSON.parse(published(events, TOPICS.state).at(-1))).toMatchObject({ phase: "solved" });
    },
  );
});
