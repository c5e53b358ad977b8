// The self-test and the lock test.
import type { Wiring } from "../../firmware/boards/index.ts";
import { explainStatus } from "../../host/doctor/health.ts";
import { NO_ADAPTER, type Finding } from "../../host/doctor/parts.ts";
import { runSelfTest } from "../../host/doctor/self-test.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import { Problems, findingsOf } from "../advice.ts";
import type { StepParts } from "./job.ts";
import { LOCK_TEST_SECONDS, type Answer, type TestOutcomes } from "./view.ts";

/** Far more than a lock test, and the wait for a solenoid to cool before it. */
const PATIENCE_MS = 20_000;

function refuseDisabled({ board }: StepParts): void {
  if (board.status.phase !== "disabled") return;
  const pin = board.wiring.inputs.disable;
  throw new Problems({
    what: "The prop is disabled, so it cannot be tested.",
    fixes: [`Press Enable on its card, and see that ${pin} is not joined to ground.`],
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
    refuseDisabled(parts);
    const findings = await runSelfTest(link, board.wiring, job.say);
    findings.push(...explainStatus(await link.status(), board.wiring));
    conclude(parts, "selftest", findings);
  }, job.stopped);
}

/** The prop ends the test by itself. Gives what went wrong, as far as the prop can tell. */
async function openAndLock(link: SerialLink): Promise<string | undefined> {
  const isEnd = (line: string): boolean => /"type":"boot"|"type":"locktest".*"on":false/.test(line);
  const [, end] = await Promise.all([
    link.ask(`solve test ${LOCK_TEST_SECONDS}`).then((reply) => {
      const advice = "Press Reset on its card, and try again.";
      if (reply.type === "error") throw new Error(`The prop refused: ${reply.message}. ${advice}`);
    }),
    link.nextLine(isEnd, PATIENCE_MS),
  ]);
  if (end?.includes('"boot"')) return "The board restarted. Give the lock a supply of its own.";
  const { mode, unlocked, lockTest } = await link.status();
  if (unlocked || lockTest) return "The lock is still open. Press Reset on the prop's card.";
  return mode === "room" ? undefined : "The prop is in tabletop mode, so it opened nothing.";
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
  await board.withProp(async (link) => {
    refuseDisabled(parts);
    if (board.status.faults.includes("adapter")) conclude(parts, "locktest", [NO_ADAPTER]);
    job.say(`Testing the lock. The prop locks it again within ${LOCK_TEST_SECONDS} seconds.`);
    const what = await openAndLock(link);
    if (what) conclude(parts, "locktest", [{ what, fixes: [] }]);
  });
  const { choice: verdict } = await job.ask({ kind: "lock-verdict" });
  conclude(parts, "locktest", verdict === "yes" ? [] : [lockFinding(verdict, board.wiring)]);
}
