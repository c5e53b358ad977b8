// One virtual prop in the venue, with its cable, its power and its own time. That runs as real time
// does, and skips ahead while the storm would only wait.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { roomSettings } from "../../console/demo/virtual-prop.ts";
import type { BoardName } from "../../firmware/boards/index.ts";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { setLine } from "../../host/settings/file.ts";
import { builtinUserOf } from "../../host/settings/identity.ts";
import { Bench, type FlashImage } from "../../sim/bench/bench.ts";
import { TcpHost } from "../../sim/bench/network/index.ts";
import { PtyCable } from "../../sim/bench/pty.ts";
import { Realtime } from "../../sim/bench/realtime.ts";
import type { Step } from "../../sim/bench/steps.ts";
import { unless, type Report } from "./report.ts";
import { Truth, titleOf } from "./truth.ts";

export const TIME_LIMIT_SECONDS = 60;
export const CLIP_ON_CARD = "nudge1";
export const CLIP_NOT_ON_CARD = "nudge2";

const TINY_GAME = { stages: 2, level: "table", "strike-limit": 2 };
const BOOT_MS = 3000;
/** Longer than an erased board takes to be set up, play its games and come back. */
const YOUNG_MS = 120_000;
/** What the board skips at each look, while the storm waits for the console. */
const HURRY_STEP_MS = 50;
/** Enough to boot and join WiFi. From then on, a slow console gets real time. */
const HURRY_MS = 15_000;
/** Longer than anything that a board does by itself, such as a solenoid's rest. */
const BOARD_PATIENCE_MS = 10_000;

export interface PropPlan {
  readonly name: string;
  readonly board: BoardName;
  readonly lock: "held" | "pulse";
}

export interface Site {
  /** A folder with a `dist`. */
  readonly build: string;
  readonly scratch: string;
  readonly brokerPort: number;
  readonly report: Report;
}

export class StormProp {
  readonly name: string;
  readonly id: string;
  readonly password: string;
  readonly bench: Bench;
  readonly truth: Truth;
  /** A Pico's way to the console. The others use WiFi. */
  readonly cable?: PtyCable;
  readonly realtime: Realtime;
  /** Whether its cable or its network is whole. */
  isLinked = false;
  private bootedAtMs = 0;
  private readonly freshFlash: FlashImage;

  constructor(
    readonly plan: PropPlan,
    seed: number,
    private readonly site: Site,
  ) {
    const { name, board } = plan;
    const bundle = readFileSync(join(site.build, "dist", "firmware", `${board}.js`), "latin1");
    const card = { ...CLIP_MS, [CLIP_ON_CARD]: 600 };
    this.name = name;
    this.password = `password of ${name}`;
    this.bench = new Bench({ board, seed, bundle, card, network: new TcpHost() });
    this.freshFlash = this.bench.exportMemory();
    this.truth = new Truth(this.bench);
    this.realtime = new Realtime(this.bench, { tickMs: 20 });
    if (board === "pico") {
      this.cable = new PtyCable(this.bench, this.realtime, join(site.scratch, name));
    }
    this.bench.step({ fault: "broker-lost" });
    this.skip(BOOT_MS);
    this.id = this.ask("status", "status").id;
    this.setUp(seed);
  }

  get game() {
    return this.truth.game;
  }

  note(text: string) {
    this.site.report.step(this.name, text);
  }

  find(fault: string) {
    this.site.report.find(this.name, `${titleOf(this.game)}: ${fault}`);
  }

  /** Takes a step at once, however long it lasts for the board. */
  step(step: Step) {
    const wasRunning = this.realtime.running;
    this.realtime.stop();
    this.bench.step(step);
    if (wasRunning) this.realtime.start();
  }

  skip(ms: number) {
    this.step({ wait: ms });
  }

  /** For what the board does by itself. No real time passes. */
  skipUntil(isSo: () => unknown, stepMs = 10) {
    for (let ms = 0; ms < BOARD_PATIENCE_MS && !isSo(); ms += stepMs) this.skip(stepMs);
    return Boolean(isSo());
  }

  /** Lets its sockets be served on the way, as a board that is on the network needs. */
  async pass(ms: number) {
    for (let leftMs = ms; leftMs > 0; leftMs -= 500) {
      this.skip(Math.min(leftMs, 500));
      await this.site.report.pause(1);
    }
  }

  /** As `Report.settle`, while the board hurries. */
  settle(faultsNow: () => string[] | Promise<string[]>, hurryMs = HURRY_MS) {
    const untilMs = this.bench.nowMs + hurryMs;
    return this.site.report.settle(this.name, async () => {
      const faults = await faultsNow();
      if (faults.length && this.bench.nowMs < untilMs) this.skip(HURRY_STEP_MS);
      return faults;
    });
  }

  until(isSo: () => unknown, fault: string, hurryMs?: number) {
    const title = titleOf(this.game);
    return this.settle(() => unless(isSo(), `${title}: ${fault}`), hurryMs);
  }

  /** The far end is told, unless the WiFi only fades. */
  async unlink(how: "broker-lost" | "wifi-down" = "broker-lost") {
    this.note(this.cable ? "cable pulled" : how);
    this.isLinked = false;
    if (this.cable) await this.cable.unplug();
    else this.step({ fault: how });
  }

  async link() {
    this.note(this.cable ? "cable plugged in" : "network back");
    this.isLinked = true;
    this.truth.happened.tell({ type: "linked" });
    if (this.cable) return this.cable.plug();
    this.step({ repair: "broker-lost" });
    this.step({ repair: "wifi-down" });
  }

  async powerOff() {
    this.note("power cut");
    // A Pico's port vanishes with its power.
    const unplugged = this.cable && this.unlink();
    this.step({ power: "off" });
    await unplugged;
  }

  async powerOn() {
    this.boot();
    if (this.cable) await this.link();
  }

  /** As an update of Espruino does, with the prop off its link. Its game count starts again. */
  erase(firstDeal: number) {
    this.note("erased");
    // An erase takes no real time here, so an uptime just short of the last one that the console
    // heard would pass for a delayed status. No real erase is that quick.
    const idleMs = this.bench.nowMs - this.bootedAtMs < YOUNG_MS ? YOUNG_MS : BOOT_MS;
    this.step({ power: "off" });
    const { flash } = this.bench.prop;
    flash.clear({ address: 0, bytes: Infinity });
    for (const { address, bytes } of this.freshFlash) flash.set(address, bytes);
    this.boot();
    // A virtual ESP32 deals by its uptime alone.
    this.skip(idleMs + (firstDeal % BOARD_PATIENCE_MS));
    this.setUp(firstDeal);
  }

  turnResetKey() {
    const { game } = this;
    this.step({ close: "reset" });
    if (!this.skipUntil(() => this.game !== game, 50)) this.find("the reset key did nothing");
    this.step({ open: "reset" });
    this.skip(100);
  }

  async close() {
    await this.cable?.unplug();
    this.realtime.stop();
    this.bench.close();
  }

  boot() {
    const { boot } = this.truth.last;
    this.bootedAtMs = this.bench.nowMs;
    this.step({ power: "on" });
    if (!this.skipUntil(() => this.truth.last.boot !== boot)) this.find("it did not boot");
    this.skip(200);
  }

  /** Over a cable of the storm's own. */
  private setUp(firstDeal: number) {
    const { name, lock } = this.plan;
    const login = { "mqtt-user": builtinUserOf(this.id), "mqtt-password": this.password };
    const room = this.cable
      ? { name, mode: "room" }
      : { ...login, ...roomSettings(name, this.site.brokerPort) };
    const settings = { ...TINY_GAME, "time-limit": TIME_LIMIT_SECONDS, lock, ...room };
    this.step({ repair: "usb-unplugged" });
    for (const [setting, value] of Object.entries(settings)) this.ask(setLine(setting, value));
    this.ask(`reset ${firstDeal}`);
    this.step({ fault: "usb-unplugged" });
  }

  private ask(line: string, type = "ok") {
    const { last } = this.truth;
    const earlier = last[type];
    this.step({ send: line });
    if (this.skipUntil(() => last[type] !== earlier)) return last[type];
    throw new Error(`${this.name} did not take "${line}": ${last.error?.message}`);
  }
}
