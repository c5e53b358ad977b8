// The whole venue: props, console, game masters and room software, and the checks between them.
import { randomInt } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "../../sim/board/random.ts";
import { Announcements } from "./announcements.ts";
import { cardFaults, sensorFaults } from "./cards.ts";
import { ConsoleProcess } from "./console-process.ts";
import { GameMaster } from "./game-master.ts";
import { LogCheck } from "./log.ts";
import { StormProp, type PropPlan, type Site } from "./prop.ts";
import { VENUE, unless, type Report } from "./report.ts";
import { openRoomSoftware, type RoomSoftware } from "./room-software.ts";
import { awaitLock } from "./team.ts";

const PROPS: PropPlan[] = [
  { name: "attic", board: "pico", lock: "held" },
  { name: "bank", board: "pico", lock: "pulse" },
  { name: "crypt", board: "wifi", lock: "held" },
  { name: "dock", board: "wifi", lock: "pulse" },
  { name: "engine", board: "esp32", lock: "held" },
  { name: "forge", board: "esp32", lock: "pulse" },
];

const NOTED = ["boot", "game", "solved", "failed", "helped", "locktest", "lock", "network"];

/** Below those that the system hands out, so that nothing takes it while the console is down. */
async function freePort(): Promise<number> {
  const port = randomInt(20_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  const error = await once(server, "listening").catch((cause) => cause);
  await new Promise((closed) => server.close(closed));
  return error.code === "EADDRINUSE" ? freePort() : port;
}

export class Venue {
  readonly report: Report;
  readonly console: ConsoleProcess;
  readonly masters: GameMaster[];
  readonly log: LogCheck;
  private readonly announcements = new Map<StormProp, Announcements>();

  static async open(build: string, seed: number, report: Report) {
    const scratch = mkdtempSync(join(tmpdir(), "stumbles-storm-"));
    const site = { build, scratch, brokerPort: await freePort(), report };
    const chips = new Random(seed, "chips");
    const props = PROPS.map((plan) => new StormProp(plan, chips.uint32(), site));
    return new Venue(site, props, await openRoomSoftware(site, props));
  }

  private constructor(
    private readonly site: Site,
    readonly props: StormProp[],
    readonly software: RoomSoftware,
  ) {
    const report = (this.report = site.report);
    this.console = new ConsoleProcess(site, props);
    this.masters = ["the desk", "the phone"].map((name) => new GameMaster(name, this.console));
    this.log = new LogCheck(this.masters[0]);
    for (const prop of props) {
      this.announcements.set(prop, new Announcements(prop, report, () => !software.isSubscribed()));
      prop.truth.happened.subscribe((happening) => {
        if (NOTED.includes(happening.type)) prop.note(JSON.stringify(happening));
        if (happening.type === "crash") prop.find(`it crashed: ${happening.message}`);
      });
    }
    software.announced.subscribe(({ listener, prop }) => {
      this.announcements.get(prop)!.hear(listener);
    });
    software.dropped.subscribe(() => {
      report.step(VENUE, "room software lost the broker");
      for (const each of this.announcements.values()) each.listenerDropped();
    });
  }

  get gamesPlayed() {
    return this.props.reduce((sum, { truth }) => sum + truth.played.length, 0);
  }

  /** At the same time. If one fails, the others end before that is thrown. */
  async eachProp(act: (prop: StormProp) => unknown) {
    const acts = this.props.map(async (prop) => act(prop));
    await Promise.all(acts).catch(async (error) => {
      this.report.end();
      await Promise.allSettled(acts);
      throw error;
    });
  }

  /** The props stand still until room software is back, so that it is owed all that they tell. */
  async startConsole() {
    for (const { realtime } of this.props) realtime.stop();
    await this.console.start(this.software.consoleOptions());
    this.log.forgetCopy();
    await this.report.settle(VENUE, () => unless(this.software.isSubscribed(), "no broker"));
    for (const each of this.announcements.values()) each.consoleStarted();
    for (const { realtime } of this.props) realtime.start();
  }

  async stopConsole(signal: "SIGKILL" | "SIGTERM") {
    for (const each of this.announcements.values()) each.consoleStopped(signal === "SIGKILL");
    await this.console.stop(signal);
    const { software, masters, props } = this;
    const isHeard = () =>
      software.isSubscribed() ||
      masters.some(({ isLive }) => isLive) ||
      props.some((prop) => software.homeAssistant.stateOf(prop) !== "unavailable");
    await this.report.settle(VENUE, () => unless(!isHeard(), "a connection outlives the console"));
  }

  /** Waits until all that is shown of this prop is true, and all that is owed has been announced. */
  async quiet(prop: StormProp) {
    awaitLock(prop);
    await prop.settle(() => [
      ...this.masters.flatMap((master) => cardFaults(prop, master)),
      ...sensorFaults(prop, this.software.homeAssistant),
      ...(prop.isLinked ? this.announcements.get(prop)!.faults() : []),
    ]);
  }

  async checkLog(prop: StormProp) {
    await prop.settle(() => this.log.faults(prop));
    this.report.count("checks of the log");
  }

  async close() {
    this.report.end();
    for (const each of this.announcements.values()) each.closeSolve();
    for (const master of this.masters) master.close();
    await Promise.allSettled([this.console.stop("SIGKILL"), ...this.props.map((it) => it.close())]);
    await this.software.close();
    rmSync(this.site.scratch, { recursive: true });
  }
}
