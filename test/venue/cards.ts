// Once things are quiet, every card and Home Assistant's sensor show what the board shows.
import { rightMove } from "../../firmware/engine/index.ts";
import type { GameMaster } from "./game-master.ts";
import type { HomeAssistant } from "./home-assistant.ts";
import type { StormProp } from "./prop.ts";
import { unless } from "./report.ts";
import { isSolved, titleOf } from "./truth.ts";

function trueStatus({ game, truth, plan }: StormProp) {
  const { number, seed, started, result, forgiven, skipped, addedSeconds, puzzle } = game;
  const ending = isSolved(game) ? "solved" : "failed";
  return {
    ...{ name: plan.name, game: number, seed, started, result, forgiven, skipped, addedSeconds },
    ...{ phase: result ? ending : puzzle.phase, stage: puzzle.stage, strikes: puzzle.strikes },
    ...(result ? {} : { colors: puzzle.layout }),
    opened: game.openedAtMs !== undefined,
    unlocked: plan.lock === "held" && truth.isLockOn,
    lockTest: truth.isInLockTest,
  };
}

function differences(prop: StormProp, where: string, shown: any, truth: object) {
  return Object.entries(truth)
    .filter(([field, value]) => shown[field] !== value)
    .map(([field, value]) => `${where} has ${field} ${shown[field]}, and the truth is ${value}`)
    .map((fault) => `${titleOf(prop.game)}: ${fault}`);
}

export function cardFaults(prop: StormProp, master: GameMaster) {
  const where = `${master.name}'s card`;
  const card = master.cardOf(prop);
  if (!card) return [`${titleOf(prop.game)}: ${where} is missing`];
  const shown = { ...card.status, online: card.online, hint: card.hint?.button };
  if (!prop.isLinked) return differences(prop, where, shown, { online: false, hint: undefined });
  const { result, puzzle } = prop.game;
  const hint = result ? undefined : rightMove(puzzle).button;
  const hinted = prop.truth.isInLockTest ? {} : { hint };
  return differences(prop, where, shown, { online: true, ...trueStatus(prop), ...hinted });
}

export function sensorFaults(prop: StormProp, homeAssistant: HomeAssistant) {
  const where = "Home Assistant";
  const solved = homeAssistant.stateOf(prop);
  if (!prop.isLinked) {
    return unless(solved === "unavailable", `${titleOf(prop.game)}: ${where} shows a lost prop`);
  }
  const { game, phase, stage, strikes, opened } = trueStatus(prop);
  const truth = { game, phase, stage, strikes };
  const shown = { ...homeAssistant.statusOf(prop), solved };
  return differences(prop, where, shown, { ...truth, solved: opened ? "on" : "off" });
}
