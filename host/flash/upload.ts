// One upload, from the first hello to the new program's answer.
import { rmSync } from "node:fs";
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { SerialLink } from "../serial-link.ts";
import { askWiring, leaveTestMode } from "../settings/prop.ts";
import { perform, readFrom } from "./board-flash.ts";
import { START_CALLS, checkMemory, freeEsp32Memory } from "./chip-families.ts";
import { checkSuitsBoard } from "./config.ts";
import { checkSameBoard, identify, untestedNotice, type Environment } from "./identify.ts";
import { nameIn } from "./plan/storage-files.ts";
import { surveyFlash } from "./plan/survey.ts";
import { planUpload, type UploadPlan } from "./plan/upload-plan.ts";
import { propProgram, type Program } from "./prop-program.ts";
import { awaitPrompt, breakIn, evaluate, restartEspruino, startProgram } from "./repl.ts";
import { chooseWiring, wiringDifferences, firstReleaseNote } from "./wiring-choice.ts";
import type { WiringRequest } from "./wiring-choice.ts";

export interface FlashOptions extends WiringRequest {
  readonly port?: string;
  /** Any other board is refused. */
  readonly board?: BoardName;
  /** Refuses a blank board, which would get the default wiring without anyone having chosen it. */
  readonly isUpdate?: boolean;
  /** The default is the prop's firmware. */
  readonly program?: Program;
}

type Risk = "game" | "lock" | "firmware" | "memory";

/** Whoever is flashing: a terminal, or a page. */
export interface Operator {
  say(line: string): void;
  /** For what the owner should still see once the upload is over. The default is `say`. */
  notice?(line: string): void;
  progress(fraction: number): void;
  /** A no ends the upload with an error, before anything is erased. */
  confirm(question: string, about: Risk): Promise<boolean>;
}

async function needYes(operator: Operator, about: Risk, warning: string): Promise<void> {
  if (await operator.confirm(`${warning} Go on?`, about)) return;
  throw new Error(`${warning} That needs a yes, or --yes.`);
}

function notify(operator: Operator, line: string | undefined): void {
  if (line) (operator.notice ?? operator.say)(line);
}

async function allowLockChange(operator: Operator, change: string | undefined): Promise<void> {
  const risk = "If that is wrong, the lock may stand open.";
  if (change) await needYes(operator, "lock", `This changes the lock's wiring ${change}. ${risk}`);
}

const NOTHING_CHANGED = "Nothing on the board was changed.";
const JOURNAL_LOST =
  "This board's saved settings and game were lost, as Espruino's Storage was erased or rewritten. " +
  "Check its wiring and settings, or restore them with `stumbles settings import`.";

const withOutcome = (cause: Error, outcome: string): Error =>
  new Error(`${cause.message}\n${outcome}`, { cause });

/** A prop as it was just before it was stopped, and the change to its lock that has had a yes. */
type Stopped = Status & { readonly lockChange: string | undefined };

/** Asks and refuses all that it can while the prop still runs, since stopping it shuts its lock. */
async function checkRunningProp(
  link: SerialLink,
  { name, ...first }: Status,
  options: FlashOptions,
  operator: Operator,
): Promise<Stopped> {
  const board = first.board as BoardName;
  checkSameBoard(board, options.board);
  if (options.config) checkSuitsBoard(board, options.config);
  if (options.program) {
    const loss = `${options.program.title} would replace its firmware`;
    await needYes(operator, "firmware", `This board is the prop ${name}, and ${loss}.`);
  }
  const wiring = await askWiring(link);
  const lockChange =
    wiring && chooseWiring(board, options, JSON.stringify(wiring), false).lockChange;
  await allowLockChange(operator, lockChange);
  // A game may have begun while a question waited.
  const status = await link.status();
  if (status.started && !status.result) {
    const game = `A game is under way on ${name}, at stage ${status.stage}`;
    await needYes(operator, "game", `${game}, and an upload would stop it.`);
  }
  return { ...status, lockChange };
}

/** Stops the firmware if it runs. */
async function stopProgram(
  link: SerialLink,
  options: FlashOptions,
  operator: Operator,
): Promise<Stopped | undefined> {
  const found = await link.greet();
  if (found === "silent") await breakIn(link);
  if (typeof found === "string") return undefined;
  const status = await leaveTestMode(link, found);
  const stopped = await checkRunningProp(link, status, options, operator).catch((cause: Error) => {
    throw withOutcome(cause, NOTHING_CHANGED);
  });
  await link.ask("repl");
  return stopped;
}

/** Starts a prop again that was stopped for nothing, and says what that has done to it. */
async function startAgain(link: SerialLink, was: Stopped): Promise<string> {
  const start = START_CALLS[BOARDS[was.board as BoardName].chip.family];
  const firstLine = await startProgram(link, start).catch(() => undefined);
  return [
    `Nothing was uploaded, but ${was.name} was stopped,`,
    firstLine?.includes('"boot"') ? "and has started again." : "and needs its power off and on.",
    ...(was.unlocked ? ["Its lock was open, and has locked."] : []),
    ...(was.started && was.mode === "tabletop" ? ["Its game is lost."] : []),
  ].join(" ");
}

/** Everything else that can refuse an upload. It changes nothing in the board's flash. */
async function prepare(
  link: SerialLink,
  options: FlashOptions & { program: Program },
  stopped: Stopped | undefined,
  operator: Operator,
): Promise<{ board: BoardName; plan: UploadPlan; notePath: string }> {
  await awaitPrompt(link);
  const environment = await evaluate<Environment>(link, "process.env");
  const board = identify(environment, options.board ?? (stopped?.board as BoardName | undefined));
  const spec = BOARDS[board];
  operator.say(`Found an ${spec.title} with Espruino ${environment.VERSION} on ${link.path}.`);
  notify(operator, untestedNotice(environment));
  if (options.config) checkSuitsBoard(board, options.config);

  const survey = await readFrom(link, surveyFlash(spec));
  if (survey.isJournalLost) notify(operator, JOURNAL_LOST);
  const note = firstReleaseNote(environment.SERIAL);
  const hasOwnWord = stopped !== undefined || survey.backup !== undefined;
  const stored = (hasOwnWord ? undefined : note.wiring) ?? survey.wiring;
  const isNew = stored === undefined && survey.journal.source === "none";
  if (options.isUpdate && isNew && !stopped) {
    throw new Error("This board is blank, so it is not the prop that was to be updated.");
  }
  const { wiring, explanation, lockChange } = chooseWiring(board, options, stored, isNew);
  const upload = { program: options.program.read(board), wiring: wiring && JSON.stringify(wiring) };
  const plan = await readFrom(link, planUpload(spec, survey, upload));

  if (survey.backup) operator.say("Going on from an upload that was cut short.");
  const differences = wiringDifferences(wiring ?? spec.wiring, spec.wiring, "default");
  operator.say([explanation, ...differences].join("\n  "));
  const early = survey.otherFiles.map(nameIn).filter((name) => /^\.boot(\d|PowerOn)$/.test(name));
  if (early.length > 0) {
    notify(operator, `Leaving ${early.join(", ")}, which Espruino will run before the firmware.`);
  }
  if (lockChange !== stopped?.lockChange) await allowLockChange(operator, lockChange);
  const shortage = await checkMemory(link, spec.chip);
  if (shortage) await needYes(operator, "memory", shortage);
  operator.say(`Writing ${options.program.title} (${upload.program.length} bytes).`);
  return { board, plan, notePath: note.path };
}

export async function flashOver(
  link: SerialLink,
  options: FlashOptions,
  operator: Operator,
): Promise<void> {
  const program = options.program ?? propProgram(options.config?.settings);
  for (const line of options.config?.notices ?? []) notify(operator, line);
  const stopped = await stopProgram(link, options, operator);
  const preparing = prepare(link, { ...options, program }, stopped, operator);
  const { board, plan, notePath } = await preparing.catch(async (refusal: Error) => {
    throw withOutcome(refusal, stopped ? await startAgain(link, stopped) : NOTHING_CHANGED);
  });

  const { chip } = BOARDS[board];
  try {
    await perform(link, plan.stop);
    // Our own firmware has stopped, and holds its outputs off. Another program may still run.
    if (!stopped) await restartEspruino(link, "reset()");
    await perform(link, plan.clear);
    // Only now, while Storage is empty and all that must be kept is safe elsewhere.
    if (chip.family === "esp32") await freeEsp32Memory(link, operator.say);
    notify(operator, await checkMemory(link, chip));
    await perform(link, plan.fill, operator.progress);
  } catch (cause) {
    const advice = "Run the same command again: the wiring and settings are safe on the board.";
    throw withOutcome(cause as Error, `The upload did not finish. ${advice}`);
  }
  rmSync(notePath, { force: true });
  const firstLine = await startProgram(link, START_CALLS[chip.family]);
  await program.check(link, board, firstLine, operator.say);
}

export async function flash(options: FlashOptions, operator: Operator): Promise<void> {
  const board = options.board ?? options.config?.board;
  if (options.config && board) checkSuitsBoard(board, options.config);
  const link = await SerialLink.open(options.port);
  await flashOver(link, options, operator).finally(() => link.close());
}
