import { writeFileSync } from "node:fs";
import colors from "picocolors";
import { BOARD_NAMES } from "../firmware/boards/index.ts";
import { readUserFile } from "../support/user-file.ts";
import { explainPresses, type ExplainedPress } from "../sim/hil/recording/explain.ts";
import { whyNotBySteps, whyNotItsSteps } from "../sim/hil/recording/fingerprint.ts";
import { MAX_RECORDING_BYTES, parseRecording } from "../sim/hil/recording/format.ts";
import type { Recording } from "../sim/hil/recording/format.ts";
import { MAY_LACK_LINES, mayLackLines } from "../sim/hil/recording/gaps.ts";
import { clockText, notesOn } from "../sim/hil/recording/notes.ts";
import { replayGames, replaySteps, retake, type Replay } from "../sim/hil/recording/replay.ts";
import { toVcd } from "../sim/hil/recording/vcd.ts";
import { counted, printable } from "../sim/hil/scenario/report.ts";
import { Violation } from "../sim/hil/soak/audit/check.ts";
import { openRecorded } from "../sim/hil/targets/recorded.ts";
import { DEFAULT_SEED, openRig } from "../sim/hil/targets/rig.ts";
import { isBench, type Target } from "../sim/hil/targets/target.ts";
import { choice } from "./options.ts";
import { buildFor } from "./test/build.ts";
import { stopSignalFor, targetCommand } from "./test/options.ts";

export const command = targetCommand("replay")
  .description("Run a recording again on any target, and show the first difference.")
  .argument("<file>", "from `stumbles record`, `stumbles test --save` or the simulator page")
  .addOption(choice("--board <name>", "the board, if not the file's own", BOARD_NAMES))
  .option("--game", "compare only the game's verdicts, even where every event could be")
  .option("--explain", "first list each press, with the right one and why")
  .option("--vcd <file>", "export the recorded run for PulseView or GTKWave");

type Options = ReturnType<typeof command.opts>;

function describePress({ t, button, result, before, right, agrees, why }: ExplainedPress): string {
  const standing = before ? `stage ${before.stage}, ${before.layout}` : "";
  const paint =
    result === "strike" || !agrees ? colors.red : result === "ignored" ? colors.dim : String;
  const missed = result === "strike" && right ? `The right press was ${right}. ` : "";
  const columns = [
    clockText(t).padStart(7),
    standing.padEnd(13),
    button.padEnd(7),
    result.padEnd(7),
  ];
  return paint(`${columns.join("  ")}  ${missed}${why}`);
}

function report({ same, leftOut, difference }: Replay, what: string, where: string): void {
  if (leftOut > 0) {
    console.log(
      `Left out: ${leftOut} of the presses, made where the recording does not show the game.`,
    );
  }
  if (!difference) {
    if (same === 0) throw new Error("This recording holds nothing to replay");
    return console.log(`${colors.green("The same")} on ${where}: ${counted(same, what)}.`);
  }
  const { index, t, recorded = "nothing", replayed = "nothing" } = difference;
  console.log(
    `${colors.red("First difference")} on ${where}, at ${clockText(t)} (entry ${index + 1}), after ${counted(same, what)}:\n` +
      `  recorded  ${printable(recorded)}\n  replayed  ${colors.red(printable(replayed))}`,
  );
  process.exitCode = 1;
}

/** Takes the recorded steps under the soak's audit. False if this firmware keeps every invariant. */
async function breaksOneToo(recording: Recording, audited: Target): Promise<boolean> {
  try {
    await retake(recording, audited);
    return false;
  } catch (error) {
    if (!(error instanceof Violation)) throw error;
    console.log(`So does the replay: ${printable(error.message)}.`);
    return true;
  } finally {
    await audited.close();
  }
}

async function replayOn(recording: Recording, options: Options): Promise<void> {
  const signal = stopSignalFor(options);
  const [build] = buildFor([options.board ?? recording.board], options);
  const rig = await openRig({ ...options, ...build, board: options.board, signal });
  try {
    const board = rig.board ?? options.board ?? recording.board;
    const { seed = DEFAULT_SEED, violation } = recording.source === "bench" ? recording : {};
    const target = await openRecorded(rig, board, seed, { ...build, signal });
    const here = target.recording();
    const obstacle = whyNotBySteps(recording, here);
    if (obstacle && !options.game)
      console.log(`${printable(obstacle)}, so only its verdicts are compared.`);
    const byStep = !obstacle && !options.game;
    const replay = byStep ? replaySteps : replayGames;
    if (!isBench(rig.name)) console.log("Replaying in real time. Leave the buttons alone.");
    let outcome = await replay(recording, target).finally(() => target.close());

    // Verdicts alone would miss a broken invariant of the lights, the lock or the flash.
    if (violation) {
      console.log(`The recorded run broke an invariant: ${printable(violation)}.`);
      if ((rig.name === "chip" && options.charger) || whyNotItsSteps(recording, here)) {
        console.log("This replay cannot check the invariants.");
      } else if (!(await breaksOneToo(recording, await rig.open(board, seed, { audited: true })))) {
        const index = recording.entries.findLastIndex(({ event }) => event === "step");
        const sides = { recorded: "an invariant broken", replayed: "every invariant kept" };
        outcome = {
          difference: { index, t: recording.entries[index]?.t ?? 0, ...sides },
          ...outcome,
        };
      }
    }

    // Only a step-by-step replay that came out the same has the recorded run's own pins.
    const vcd = byStep && !outcome.difference ? target.vcd : () => toVcd(recording);
    if (options.vcd) writeFileSync(options.vcd, vcd());
    report(outcome, byStep ? "event" : "verdict", `${rig.name} ${board}`);
    if (outcome.difference && mayLackLines(recording)) console.log(MAY_LACK_LINES);
  } finally {
    await rig.close();
  }
}

command.action(async (file, options) => {
  // `--vcd *.jsonl` would otherwise write over the first recording.
  if (options.vcd && !/\.vcd$/i.test(options.vcd))
    throw new Error("--vcd takes a name that ends in .vcd");
  const recording = parseRecording(readUserFile(file, MAX_RECORDING_BYTES), file);
  for (const warning of recording.warnings ?? []) console.log(colors.yellow(warning));
  const presses = options.explain ? explainPresses(recording) : [];
  const lines = [
    ...presses.map((press) => ({ index: press.index, text: describePress(press) })),
    ...notesOn(recording).filter(({ isGap }) => isGap || options.explain),
  ];
  for (const { text } of lines.sort((a, b) => a.index - b.index)) console.log(text);
  await replayOn(recording, options);
});
