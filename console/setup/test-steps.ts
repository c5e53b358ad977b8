// The self-test and the lock test.
import { setTimeout as sleep } from "node:timers/promises";
import type { Wiring } from "../../firmware/boards/index.ts";
import type { Finding } from "../../host/doctor/finding.ts";
import { explainStatus } from "../../host/doctor/health.ts";
import { runSelfTest } from "../../host/doctor/self-test.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import { Problems, findingsOf } from "../advice.ts";
import type { StepParts } from "./job.ts";
import { order, readWiring } from "./plugged-board.ts";
import { LOCK_TEST_SECONDS, type Answer, type TestOutcomes } from "./view.ts";

/** A prop holds a pulse back for up to this long, while the solenoid cools. */
const COOLING_MS = 6000;

/** Gives the wiring, which the advice on a failure needs. */
async function readyForTest({ board }: StepParts, link: SerialLink): Promise<Wiring> {
  const wiring = await readWiring(link);
  if (board.status.phase !== "disabled") return wiring;
  throw new Problems({
    what: "The prop is disabled, so it cannot be tested.",
    fixes: [
      `Press Enable on its card, and see that ${wiring.inputs.disable} is not joined to ground.`,
    ],
  }).until(() => Boolean(board.prop && board.prop.status.phase !== "disabled"));
}

/** The last screen tells of a failure too, unless the test has passed by then. */
function conclude({ job }: StepParts, test: keyof TestOutcomes, findings: Finding[]): void {
  const failure = new Problems(...findings);
  job.tests[test] = findingsOf(failure);
  if (findings.length > 0) throw failure;
}

export async function testSelf(parts: StepParts, { choice }: Answer): Promise<void> {
  const { job, board } = parts;
  if (choice === "skip") return;
  await board.withProp(async (link) => {
    const wiring = await readyForTest(parts, link);
    const findings = await runSelfTest(link, wiring, job.say);
    findings.push(...explainStatus(await link.status(), wiring));
    conclude(parts, "selftest", findings);
  }, job.stopped);
}

async function openAndLock(link: SerialLink): Promise<void> {
  try {
    const opening = link.nextLine((line) => line.includes('"type":"opened"'), COOLING_MS);
    const [reply] = await Promise.all([link.ask("solve test"), opening]);
    if (reply.type !== "error") {
      await sleep(LOCK_TEST_SECONDS * 1000);
      return void (await order(link, "reset"));
    }
  } catch (error) {
    throw new Problems({
      what: `${(error as Error).message} The lock may still be open.`,
      fixes: [
        "If it is a solenoid, cut its power now.",
        "Plug the board in, and press Reset on its card.",
      ],
    });
  }
  throw new Error("The prop refused the lock test. Press Reset on its card, and try again.");
}

function lockFinding(verdict: string | undefined, { outputs: { solved } }: Wiring): Finding {
  if (verdict === "reversed") {
    return {
      what: "The lock works the wrong way round. Cut its power now.",
      fixes: [
        "A maglock goes through the relay's NC contact, and a solenoid through NO.",
        `If the relay is on at rest, it switches on ${solved.activeHigh ? "low" : "high"}. Stop, ` +
          "move the pull resistor as docs/wiring.md says, and set the board up as a new prop with that choice.",
      ],
    };
  }
  return {
    what: "The lock did not open.",
    fixes: [
      `If the relay did not click, check its 5 V and ground, and the wire from ${solved.pin}.`,
      "If it clicked, check the lock's own supply, and its wires to the relay's contacts.",
    ],
  };
}

export async function testLock(parts: StepParts, { choice, isShut }: Answer): Promise<void> {
  const { job, board } = parts;
  if (choice === "skip") return;
  if (!isShut) throw new Error("Say that the lock is shut, and may be opened.");
  let wiring!: Wiring;
  await board.withProp(async (link) => {
    wiring = await readyForTest(parts, link);
    job.say("Opening the lock.");
    await openAndLock(link);
  });
  const { choice: verdict } = await job.ask({ kind: "lock-verdict", report: "" });
  conclude(parts, "locktest", verdict === "yes" ? [] : [lockFinding(verdict, wiring)]);
}
