import { hasRadio } from "../../firmware/boards/index.ts";
import type { Button } from "../../firmware/engine/terms.ts";
import type { Reply } from "../../firmware/prop/messages.ts";
import { NETWORK_SETTINGS } from "../../firmware/prop/settings-table.ts";
import type { SettingName, SettingValue } from "../../firmware/prop/settings-table.ts";
import { topicsOf } from "../../firmware/prop/topics.ts";
import type { Bench } from "../../sim/bench/bench.ts";
import * as network from "../../sim/bench/network/index.ts";
import type { Step } from "../../sim/bench/steps.ts";
import { isReply, messagesIn, type PropLine } from "../../sim/bench/lines.ts";
import { AFTER_SHUFFLE_MS, AFTER_STRIKE_MS } from "../../sim/hil/targets/pauses.ts";
import { createBench, type NewBenchOptions } from "../../sim/hil/targets/rig.ts";

const REPLY_MS = 200;
const LONGEST_ERASE_MS = 5000;
const START_MS = 4000;
const JOIN_MS = 10000;
const MAX_JOIN_MS = 30000;
/** Only its start, as the chip is slow. */
const SELF_TEST_START_MS = 5000;
const FLOOD_COMMANDS = 100;
/** `result` can tell of this many. */
const REMEMBERED_GAMES = 9;
const PROP_NAME = "bench";

export const TOPICS = topicsOf(String(NETWORK_SETTINGS["mqtt-prefix"].initial), PROP_NAME);

export interface Manner {
  /** The presses, counted from 0, that are made wrongly. */
  readonly mistakes?: readonly number[];
  /** How long the player watches and listens at the start of each stage. */
  readonly watchMs?: number;
  onPress?(button: Button): void;
}

/** Plays a built bundle by its own hints. A crash ends the run, so no figure rests on one. */
export class GameDriver {
  readonly bench: Bench;

  constructor(options: NewBenchOptions) {
    this.bench = createBench(options);
  }

  step(...steps: Step[]): PropLine[] {
    const events = steps.flatMap((step) => this.bench.step(step));
    const crash = events.find((event) => event.event === "crash");
    if (crash) throw new Error(`The board crashed: ${crash.message}`);
    const messages = messagesIn(events);
    // On a chip, an exception shows only in the prop's own report of it.
    const report = messages.find((message) => message.type === "crash");
    if (report) throw new Error(`The prop crashed: ${report.message}`);
    return messages;
  }

  command(line: string): Reply {
    this.step({ send: line });
    for (let waitedMs = 0; waitedMs < LONGEST_ERASE_MS; waitedMs += REPLY_MS) {
      const reply = this.step({ wait: REPLY_MS }).find(isReply);
      if (reply) return reply;
    }
    throw new Error(`"${line}" got no reply`);
  }

  set(settings: Partial<Record<SettingName, SettingValue>>): void {
    for (const [name, value] of Object.entries(settings)) {
      const reply = this.command(`set ${name} ${value}`);
      if (reply.type === "error") throw new Error(reply.message);
    }
  }

  /** Sends a command through the broker. */
  publish(payload: string): PropLine[] {
    return this.step({ publish: { topic: TOPICS.command, payload } }, { wait: REPLY_MS });
  }

  /** Waits for the DFPlayer, and gets a prop that has a radio onto the virtual broker. */
  setUp(): void {
    this.step({ wait: START_MS });
    if (!hasRadio(this.bench.board)) return;
    this.set({ "wifi-ssid": network.WIFI_SSID, "wifi-password": network.WIFI_PASSWORD });
    this.set({ "mqtt-host": network.BROKER_ADDRESS, "mqtt-user": network.BROKER_USER });
    this.set({ "mqtt-password": network.BROKER_PASSWORD, name: PROP_NAME });
    for (let waitedMs = 0; ; waitedMs += JOIN_MS) {
      this.step({ wait: JOIN_MS });
      const status = this.command("status");
      if (status.type === "status" && status.network === "online") return;
      if (waitedMs > MAX_JOIN_MS)
        throw new Error(`The prop is not online: ${JSON.stringify(status)}`);
    }
  }

  /** Plays the game that is dealt to its end. */
  solve({ mistakes = [], watchMs = 0, onPress }: Manner = {}): void {
    for (let count = 0; ; count++) {
      const hint = this.command("hint");
      if (hint.type !== "hint") throw new Error(`There is no hint: ${JSON.stringify(hint)}`);
      const wrong = hint.button === "up" ? "down" : "up";
      const button = mistakes.includes(count) ? wrong : hint.button;
      onPress?.(button);
      // On a chip, the line may come after the finger has gone.
      const lines = this.step({ tap: button }, { wait: REPLY_MS });
      const result = lines.find((line) => line.type === "press")?.result;
      if (result === "solved") return;
      if (!result || (result === "ignored" && button === hint.button)) {
        throw new Error(`A press of ${button} did nothing`);
      }
      const pauseMs = result === "strike" ? AFTER_STRIKE_MS : AFTER_SHUFFLE_MS;
      this.step({ wait: pauseMs + (result === "stage" || result === "started" ? watchMs : 0) });
    }
  }
}

/** Everything that makes the firmware hold much at once. It follows `setUp`. */
export function tour(player: GameDriver, selfTestMs = SELF_TEST_START_MS): void {
  // Nothing here makes it connect again: a replay keeps the listeners of every socket, which would count.
  player.set({ mode: "room", stages: 8, colorblind: "on" });
  for (let game = 0; game < REMEMBERED_GAMES; game++)
    ["solve", "reset"].forEach((line) => player.command(line));
  player.command("reset 1");
  player.solve({ mistakes: [3, 20], watchMs: 1000 });
  for (const line of ["status", "help", "settings", "wiring", "x".repeat(300)])
    player.command(line);
  player.command("test on");
  player.command("test close stumble");
  player.command("test open stumble");
  player.command("hint");
  player.step({ send: "status\n".repeat(FLOOD_COMMANDS) });
  while (player.step({ wait: 1000 }).some(isReply));
  player.command("test off");
  player.set({ stages: 5, colorblind: "off" });
  player.command("reset");
  player.command("selftest");
  player.step({ wait: selfTestMs });
}
