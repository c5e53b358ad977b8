// Turns each prop's statuses into things that happen once: a game is logged, opened or reset.
import { EventEmitter } from "node:events";
import { join } from "node:path";
import { z } from "zod";
import type { Status } from "../../firmware/prop/messages.ts";
import { writePropsFile, readPropsFile } from "../data-folder.ts";
import { oneAtATime } from "../props/one-at-a-time.ts";
import type { Prop } from "../props/prop.ts";
import { SAID, STATUS } from "../untrusted.ts";
import type { Venue } from "../props/venue.ts";
import { GameLog } from "./game-log.ts";
import { catchUp, isSameGame } from "./results.ts";

/** After a longer gap the team may have left, so a solve is logged but opens nothing. */
export const NEWS_LASTS_MS = 10 * 60_000;
const SAVE_EVERY_MS = 60_000;
const MAX_CLIPS_LOGGED = 32;

/** props.json has what was last seen of each prop, so that a restart announces nothing twice. */
const SIGHTING = z.object({
  atMs: z.number(),
  status: STATUS,
  /** Whether this game's lock has opened before, and been shut by a change of settings. */
  hadOpened: z.boolean().optional(),
  /** The clips that staff played in the last game that had any. */
  said: z.object({ game: z.number(), clips: z.array(z.string()) }).optional(),
});

type Sighting = z.infer<typeof SIGHTING>;

/** `opened` is a solve that worked the lock. Room software hears of no other. */
export class History extends EventEmitter<{ opened: [prop: Prop]; reset: [prop: Prop] }> {
  readonly log: GameLog;
  readonly #venue: Venue;
  readonly #path: string;
  readonly #remembered: Sighting[];
  readonly #last = new Map<Prop, Sighting>();
  readonly #saver: NodeJS.Timeout;

  constructor(venue: Venue, folder: string) {
    super();
    this.#venue = venue;
    this.#path = join(folder, "props.json");
    this.log = new GameLog(join(folder, "games.jsonl"));
    const advice = "Move it away to start afresh: the log of games is in another file.";
    this.#remembered = readPropsFile(this.#path, SIGHTING, advice);
    this.#saver = setInterval(() => this.#save(), SAVE_EVERY_MS).unref();
    venue.on("added", (prop) => this.#follow(prop));
    venue.on("forgotten", (prop) => {
      this.#last.delete(prop);
      this.#save();
    });
  }

  /** Shows the props of earlier runs, so that one that has died overnight is missed. */
  recall(): void {
    for (const sighting of this.#remembered) {
      const prop = this.#venue.add(sighting.status);
      if (prop) this.#last.set(prop, sighting);
    }
  }

  /** Firmware 0.1.0 stores no result but its game's, which is logged before an update resets it. */
  logBeforeUpdate(status: Status): void {
    const { name, game, seconds, strikes, stage, stages, level, seed, mode } = status;
    const result = status.result ?? "reset";
    const row = { prop: name, game, seconds, strikes, stage, stages, level, seed, mode };
    if (this.log.rowOf(row)?.result === result) return;
    this.log.put({ ...row, result, ended: new Date().toISOString(), endedEarlier: true });
    this.#save();
  }

  close(): void {
    clearInterval(this.#saver);
    this.#save();
  }

  #follow(prop: Prop): void {
    let isBehind = true;
    const saidIn = (game: number): string[] | undefined => {
      const said = this.#last.get(prop)?.said;
      return said?.game === game ? said.clips : undefined;
    };
    const refreshLog = oneAtATime(async () => {
      isBehind = false;
      const { revision } = this.log;
      // The next status brings another try.
      await catchUp(this.log, prop, saidIn).catch(() => (isBehind = true));
      if (this.log.revision !== revision) this.#save();
    });

    prop.on("online", () => (isBehind = true));
    prop.on("status", (now) => {
      if (this.#see(prop, now) || isBehind) void refreshLog();
    });
    prop.on("event", (event) => {
      const clip = SAID.safeParse(event).data?.clip;
      const last = this.#last.get(prop);
      if (!clip || !last) return;
      const { game } = last.status;
      last.said = { game, clips: [...(saidIn(game) ?? []), clip].slice(0, MAX_CLIPS_LOGGED) };
      this.#save();
      void refreshLog();
    });
  }

  /** True if the game has started, ended, opened or given way to another since it was last seen. */
  #see(prop: Prop, now: Status): boolean {
    const last = this.#last.get(prop);
    const isNewGame = !last || !isSameGame(last.status, now);
    const hadOpened = !isNewGame && (last.status.opened || last.hadOpened);
    this.#last.set(prop, { atMs: Date.now(), status: now, hadOpened, said: last?.said });
    const standing = (of: Status): string =>
      [of.name, of.started, of.result, of.opened, of.forgiven, of.addedSeconds].join();
    if (!isNewGame && standing(last.status) === standing(now)) return false;
    // Saved first: after a power cut here, a missed call is the lesser harm than a second one.
    this.#save();

    // Room software goes by name, and could not tell which of two namesakes is meant.
    if (last && Date.now() - last.atMs <= NEWS_LASTS_MS && !prop.hasNamesake) {
      if (isNewGame && now.mode === "room") this.emit("reset", prop);
      if (now.opened && !hadOpened) this.emit("opened", prop);
    }
    return true;
  }

  #save(): void {
    try {
      this.log.save();
      writePropsFile(this.#path, [...this.#last.values()]);
      this.#venue.report("disk");
    } catch (error) {
      this.#venue.report("disk", `The log of games cannot be saved: ${(error as Error).message}`);
    }
    this.#venue.emit("change");
  }
}
