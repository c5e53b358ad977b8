// Which game is played. The page's address holds it, so a link gives a friend the same deal.
import { LEVELS, MAX_SEED, MAX_STAGES, dealFrom } from "../../../firmware/engine/index.ts";
import type { Level } from "../../../firmware/engine/index.ts";
import { SETTINGS } from "../../../firmware/prop/settings-table.ts";
import { numberIn, oneOf } from "../../../firmware/prop/words.ts";
import type { Reports } from "./prop/reports.ts";

/** What is left out is as the prop's own settings have it. */
export interface GameChoice {
  readonly seed?: number;
  readonly level?: Level;
  readonly stages?: number;
}

export const DEFAULT_GAME = {
  level: SETTINGS.level.initial as Level,
  stages: SETTINGS.stages.initial as number,
};

/** It refuses as the prop does, by throwing the cause as a string. */
export function parseSeed(text: string): number {
  return numberIn(0, MAX_SEED, "A seed", text.trim());
}

/** Throws a string that names the bad value. */
export function gameInQuery(query: string): GameChoice {
  const { seed, level, stages } = Object.fromEntries(new URLSearchParams(query.toLowerCase()));
  return {
    seed: seed ? parseSeed(seed) : undefined,
    level: level ? oneOf(LEVELS, level.trim()) : undefined,
    stages: stages ? numberIn(1, MAX_STAGES, "The count of stages", stages.trim()) : undefined,
  };
}

/** The seed that gives the prop's game. One from the `deal` command has none. */
export function seedOf({ status: { value: status }, deal }: Reports): number | undefined {
  const fits =
    status && JSON.stringify(deal) === JSON.stringify(dealFrom(status.seed, status.stages));
  return fits ? status.seed : undefined;
}

/** Empty for a game that no address can name. */
export function queryFor(reports: Reports): string {
  const [seed, status] = [seedOf(reports), reports.status.value];
  if (seed === undefined || !status) return "";
  const query = new URLSearchParams({ seed: String(seed) });
  if (status.level !== DEFAULT_GAME.level) query.set("level", status.level);
  if (status.stages !== DEFAULT_GAME.stages) query.set("stages", String(status.stages));
  return `?${query}`;
}

/** The prop's own commands for this game. */
export function commandsFor({ seed, ...settings }: GameChoice): string[] {
  const chosen = Object.entries(settings).filter(([, value]) => value !== undefined);
  return [...chosen.map(([name, value]) => `set ${name} ${value}`), `reset ${seed ?? ""}`.trim()];
}
