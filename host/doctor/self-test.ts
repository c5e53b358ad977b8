// Leads a person through the prop's self-test.
import type { Wiring } from "../../firmware/boards/index.ts";
import type { StampedEvent } from "../../firmware/prop/messages.ts";
import type { SerialLink } from "../serial-link.ts";
import { NO_ADAPTER, explainProblems, type Finding } from "./parts.ts";

/** Each step gives up after 6 s, so a longer silence means that the test is over. */
const SILENCE_MS = 20_000;

const promptFor = ({ step, subject }: Extract<StampedEvent, { type: "check" }>): string =>
  ({
    player: "Waiting for the player to start.",
    button: `Press the button that is lit white. It should be ${subject}.`,
    color: `Press the button that looks ${subject}.`,
    clip: `Listen: ${subject}`,
  })[step];

const RESTARTED: Finding = {
  what: "The board restarted during the self-test.",
  fixes: [
    "Its supply may sag when the speaker or the LEDs draw current. Try another USB port or a " +
      "shorter cable, check the bulk capacitor, or lower the volume.",
  ],
};

const ENDED_EARLY: Finding = {
  what: "The self-test ended early.",
  fixes: [
    "A reset, solve, disable or lock test ends it. Keep the room's controls still, and try again.",
  ],
};

export async function runSelfTest(
  link: SerialLink,
  wiring: Wiring,
  say: (line: string) => void,
): Promise<Finding[]> {
  // It would blame every part that has no supply.
  if ((await link.status()).faults.includes("adapter")) return [NO_ADAPTER];
  let findings: Finding[] | undefined;
  const follow = (event: StampedEvent): void => {
    if (event.type === "check") say(promptFor(event));
    if (event.type === "checked") findings = explainProblems(event.problems, wiring);
    if (event.type === "boot") findings ??= [RESTARTED];
    const isLockTest = event.type === "locktest" && event.on;
    if (isLockTest || ["game", "solved", "disabled"].includes(event.type)) {
      findings ??= [ENDED_EARLY];
    }
  };
  link.on("event", follow);
  try {
    const reply = await link.ask("selftest");
    if (reply.type === "error") {
      const fix = "If nobody is playing, run `stumbles doctor --reset`, which starts a new game.";
      return [{ what: `The self-test could not start: ${reply.message}.`, fixes: [fix] }];
    }
    while (!findings) if (!(await link.nextLine(() => true, SILENCE_MS))) return [ENDED_EARLY];
    return findings;
  } finally {
    link.off("event", follow);
  }
}
