// Puts the firmware on the board. The firmware drives the lock's pin from its first moment, so the
// relay's polarity is settled here, and never guessed.
import { isDeepStrictEqual } from "node:util";
import type { BoardName } from "../../firmware/boards/index.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { VERSION } from "../../firmware/prop/version.ts";
import { parseConfig, wiringOn, type Config } from "../../host/flash/config.ts";
import { checkSameBoard } from "../../host/flash/identify.ts";
import { flashOver, type Operator } from "../../host/flash/upload.ts";
import { needsUpdate } from "../../host/old-firmware.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import { fittedTo } from "../../host/settings/identity.ts";
import { applySettings, askWiring, order, readSettings } from "../../host/settings/prop.ts";
import { inPageWords } from "../advice.ts";
import type { Job, StepParts } from "./job.ts";
import { checkReplaceable, checkSpare, takeOver } from "./replace.ts";
import type { Answer } from "./view.ts";

/** Later steps ask for these, so a config file's are not stored. */
const ASKED_LATER = ["name", "mode", "lock"];

type Outputs = { solved?: { activeHigh?: boolean } } | undefined;

function withRelay(config: Config, relay: string | undefined): Config {
  if (relay !== "high" && relay !== "low") throw new Error("Say what switches the lock.");
  const activeHigh = relay === "high";
  const outputs = config.wiring?.outputs as Outputs;
  if (outputs?.solved?.activeHigh === !activeHigh) {
    throw new Error(
      `You chose a relay that switches on ${relay}, but ${config.source} says otherwise.`,
    );
  }
  const solved = { ...outputs?.solved, activeHigh };
  return { ...config, wiring: { ...config.wiring, outputs: { ...outputs, solved } } };
}

function configOf({ purpose, replaced }: StepParts, { config, configName, relay }: Answer): Config {
  if (replaced) {
    const { board, wiring, name } = replaced;
    return parseConfig(JSON.stringify({ ...wiring, board }), `the wiring of ${name}`);
  }
  const given =
    config === undefined
      ? { source: "your choice of relay", settings: {} }
      : parseConfig(config, configName ?? "the config file");
  return purpose === "new" ? withRelay(given, relay) : given;
}

/** A spare may be ready, and so may a board whose setup was cut short. */
async function isUpToDate(link: SerialLink, status: Status, config: Config): Promise<boolean> {
  if (status.version !== VERSION || status.crash || status.faults.includes("storage")) return false;
  const wiring = await askWiring(link);
  return isDeepStrictEqual(wiringOn(status.board as BoardName, config, wiring), wiring);
}

/** A solved prop would open its lock again as it starts, and a spare may be wired to another. */
async function endGame(parts: StepParts, link: SerialLink, was: Status): Promise<void> {
  const { job, history, board } = parts;
  if (!was.result && !was.started) return;
  if (!was.lockTest) {
    const game = was.result ? "a finished game" : "a game under way";
    await job.confirm(`${was.name} has ${game}. This resets it, and locks. Go on?`);
  }
  const now = await link.status();
  board.refuseMidGame(now);
  if (!now.result && !now.started) return;
  if (now.game !== was.game) throw new Error(`${was.name} has a new game by now. Try again.`);
  if (needsUpdate(now)) history.logBeforeUpdate(now);
  await order(link, "reset");
}

function operatorOf(job: Job): Operator {
  return {
    say: job.say,
    notice: (line) => job.notes.add(inPageWords(line)),
    progress: (fraction) => (job.progress = fraction),
    async confirm(question, about) {
      if (about === "game") throw new Error("A game has just started. Wait for it to end.");
      await job.confirm(question);
      return true;
    },
  };
}

export async function upload(parts: StepParts, answer: Answer): Promise<void> {
  const { job, board, purpose, replaced, records } = parts;
  const config = configOf(parts, answer);
  if (replaced) await checkReplaceable(parts, replaced);
  job.say("Looking at the board.");
  await board.withLink(async (link, { status: running, id }) => {
    if (running) checkSameBoard(running.board as BoardName, config.board);
    if (replaced) {
      const settings = running && (await readSettings(link));
      if (settings && id) records.keep(running, settings, await askWiring(link));
      await checkSpare(parts, replaced, id, settings);
    }
    if (running) await endGame(parts, link, running);
    const isUpdate = purpose === "update";
    if (isUpdate || !running || !(await isUpToDate(link, running, config))) {
      const options = { board: config.board, config: { ...config, settings: {} }, isUpdate };
      await flashOver(link, options, operatorOf(job));
    }
    await board.takeNote(link);
    if (replaced) return takeOver(parts, link, replaced);
    for (const line of config.notices ?? []) job.notes.add(line);
    const given = config.isExport
      ? fittedTo(board.status, config.settings, false)
      : config.settings;
    const settings = Object.entries(given).filter(([key]) => !ASKED_LATER.includes(key));
    if (settings.length === 0) return;
    await applySettings(link, Object.fromEntries(settings));
    // A game keeps the rules that it was dealt under.
    await order(link, "reset");
    await board.takeNote(link);
  });
}
