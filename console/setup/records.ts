// setups.json: each named prop's settings and wiring, for the day when it cannot give them itself.
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import type { Reply, Status } from "../../firmware/prop/messages.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import { readPropsFile, writePropsFile } from "../data-folder.ts";
import { oneAtATime } from "../props/one-at-a-time.ts";
import type { Prop } from "../props/prop.ts";
import { readSettings } from "../props/settings.ts";
import { NAME } from "../untrusted.ts";
import { MAX_PROPS, type Venue } from "../props/venue.ts";
import { clockRuns } from "../view.ts";

/** The settings and the wiring are checked when they are used. No prop gives its passwords. */
const RECORD = z.object({
  id: z.string(),
  name: NAME,
  board: z.enum(BOARD_NAMES),
  settings: z.record(z.string(), z.union([z.string(), z.number()])),
  wiring: z.record(z.string(), z.unknown()),
});

export type PropRecord = z.infer<typeof RECORD>;

export class Records {
  readonly #path: string;
  #all: PropRecord[];

  constructor(folder: string, venue: Venue) {
    this.#path = join(folder, "setups.json");
    const advice = "Move it away: it is made again from the props that are online.";
    this.#all = readPropsFile(this.#path, RECORD, advice, (text) => venue.notify(this.#path, text));
    venue.on("added", (prop) => this.#follow(prop));
  }

  get all(): readonly PropRecord[] {
    return this.#all;
  }

  find(id: string | undefined): PropRecord | undefined {
    return this.#all.find((record) => record.id === id);
  }

  /** A board that was never named is a spare, and has nothing to hand on. */
  keep({ id, name, board }: Status, settings: SettingValues, wiringReply: Reply): void {
    const wiring = wiringReply.type === "wiring" && wiringReply.wiring;
    const record = RECORD.parse({ id, name, board, settings, wiring });
    const former = this.find(id);
    const isWanted = former || (settings.name && this.#all.length < MAX_PROPS);
    if (!isWanted || isDeepStrictEqual(former, record)) return;
    this.#store([...this.#all.filter((other) => other !== former), record]);
  }

  remove(id: string): void {
    this.#store(this.#all.filter((record) => record.id !== id));
  }

  #store(props: PropRecord[]): void {
    writePropsFile(this.#path, props);
    this.#all = props;
  }

  #follow(prop: Prop): void {
    let isStale = true;
    const refresh = oneAtATime(async () => {
      // Long replies would slow a game down.
      if (!isStale || (clockRuns(prop.status) && this.find(prop.key))) return;
      isStale = false;
      try {
        const [settings, wiring] = [await readSettings(prop), await prop.run("wiring")];
        this.keep(prop.status, settings, wiring);
      } catch {
        // The next status brings another try.
        isStale = true;
      }
    });
    prop.on("online", () => (isStale = true));
    prop.on("event", ({ type }) => (isStale ||= type === "setting"));
    prop.on("status", refresh);
  }
}
