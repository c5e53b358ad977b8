// Espruino's own prompt, which takes an upload.
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { explainNoFirmware, type SerialLink } from "../serial-link.ts";

/** Control codes of the prompt. Ctrl-C forgets a half line, and breaks out of a busy program. */
const ECHO_OFF_FOR_LINE = "\x10";
const CTRL_C = "\x03";

const ANSWER_TIMEOUT_MS = 60_000;
const START_TIMEOUT_MS = 20_000;
const INTERRUPT_MS = 250;
const KNOCKS = 6;
const KNOCK_INTERVAL_MS = 1000;

async function attempt(
  link: SerialLink,
  expression: string,
  timeoutMs: number,
): Promise<{ value?: unknown; error?: string } | undefined> {
  // The mark is joined on the board, so that an echo of this line cannot pass for its answer.
  const id = randomUUID().slice(0, 8);
  const mark = `<${id}>`;
  const say = (answer: string): string => `print("<"+"${id}>"+JSON.stringify(${answer}))`;
  const code = `try{${say(`{value:${expression}}`)}}catch(e){${say(`{error:""+e}`)}}`;
  link.write(`${ECHO_OFF_FOR_LINE}${code}\n`);
  const line = await link.nextLine((heard) => heard.includes(mark), timeoutMs);
  return line && JSON.parse(line.slice(line.indexOf(mark) + mark.length));
}

/** The value of an expression on the board. One at a time, so its input buffer never overflows. */
export async function evaluate<Value>(link: SerialLink, expression: string): Promise<Value> {
  const answer = await attempt(link, expression, ANSWER_TIMEOUT_MS);
  if (!answer) throw new Error(`The board on ${link.path} stopped answering.`);
  if (answer.error) throw new Error(`Espruino said "${answer.error}".`);
  return answer.value as Value;
}

/** Espruino clears its line only when next idle, which would take along whatever came after. */
async function interrupt(link: SerialLink): Promise<void> {
  // On an empty line, two of these would end Espruino on a computer.
  link.write(` ${CTRL_C}`);
  await sleep(INTERRUPT_MS);
}

/** A busy Espruino can lose a Ctrl-C, and reads no other once longer lines have filled its input. */
export async function breakIn(link: SerialLink): Promise<void> {
  for (let knock = 0; knock < KNOCKS; knock++) {
    const [answer] = await Promise.all([link.nextLine(Boolean, INTERRUPT_MS), interrupt(link)]);
    if (answer) return;
  }
}

/** Waits for the prompt, and breaks into another program only if it has to. */
export async function awaitPrompt(link: SerialLink): Promise<void> {
  for (let knock = 0; knock < KNOCKS; knock++) {
    if (await attempt(link, "1", KNOCK_INTERVAL_MS)) return;
    await interrupt(link);
  }
  throw new Error(explainNoFirmware(link.path, "silent"));
}

/** Calls something that makes Espruino start afresh, and waits until it has. */
export async function restartEspruino(link: SerialLink, call: string): Promise<void> {
  await evaluate(link, "global.beforeRestart=1");
  link.write(`${ECHO_OFF_FOR_LINE}${call}\n`);
  await sleep(INTERRUPT_MS);
  // Espruino loses any line that it has half read when it restarts, and may be left with the rest.
  for (let waitedMs = 0; waitedMs < ANSWER_TIMEOUT_MS; waitedMs += KNOCK_INTERVAL_MS) {
    const answer = await attempt(link, "global.beforeRestart", KNOCK_INTERVAL_MS);
    if (answer && !answer.value) return;
    if (answer) await sleep(KNOCK_INTERVAL_MS);
    else await interrupt(link);
  }
  throw new Error(`The board on ${link.path} did not restart.`);
}

/** Starts the saved program, and gives the first sign of life or death, if one comes. */
export function startProgram(link: SerialLink, call: string): Promise<string | undefined> {
  link.write(`${ECHO_OFF_FOR_LINE}${call}\n`);
  return link.nextLine((line) => /"type":"(boot|crash)"|Uncaught/.test(line), START_TIMEOUT_MS);
}
