import { InvalidArgumentError } from "@commander-js/extra-typings";
import pc from "picocolors";
import { PORT_OPTION, subcommand } from "./options.ts";
import { showNote } from "./terminal.ts";
import { BOARDS, type BoardName } from "../firmware/boards/index.ts";
import type { SerialLink } from "../host/serial-link.ts";
import type { Finding } from "../host/doctor/parts.ts";
import { explainStatus, remarks } from "../host/doctor/health.ts";
import { explainNetwork, settledStatus } from "../host/doctor/network.ts";
import { runSelfTest } from "../host/doctor/self-test.ts";
import { askWiring, readSettings, withProp } from "../host/settings/prop.ts";

const DEFAULT_WAIT_SECONDS = 30;
const MAX_WAIT_SECONDS = 600;

function parseWait(given: string): number {
  const seconds = Number(given);
  if (seconds > 0 && seconds <= MAX_WAIT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds, up to ${MAX_WAIT_SECONDS}.`);
}

export const command = subcommand("doctor")
  .description("Test a prop over USB, and say how to mend what is wrong.")
  .option(...PORT_OPTION)
  .option("--no-selftest", "check only the status and the network, which needs no one to press")
  .option("--reset", "start a new game first, should one be in play")
  .option("--wait <seconds>", "how long to wait for the network", parseWait, DEFAULT_WAIT_SECONDS);

async function checkNetwork(link: SerialLink, waitSeconds: number): Promise<Finding[]> {
  console.log(`Checking the network, for up to ${waitSeconds} s.`);
  const status = await settledStatus(
    link,
    ({ network }, seconds) => network === "online" || network === "off" || seconds >= waitSeconds,
  );
  const finding = explainNetwork(status, await readSettings(link));
  if (status.network === "online") console.log("WiFi, TCP, login and topic all work.");
  else if (!finding) console.log("No network is set up.");
  return finding ? [finding] : [];
}

function report(findings: readonly Finding[], selftest: boolean): void {
  const distinct = new Map(findings.map(({ what, fixes }) => [what, fixes]));
  for (const [what, fixes] of distinct) {
    console.log(`\n${pc.red("Problem:")} ${what}`);
    for (const fix of fixes) console.log(`  - ${fix}`);
  }
  if (distinct.size > 0) {
    console.log(`\n${distinct.size} ${distinct.size === 1 ? "problem" : "problems"} found.`);
    process.exitCode = 1;
  } else {
    console.log(`\n${pc.green("No problem found.")}`);
    console.log(
      selftest
        ? "The prop cannot hear itself: if the clips were silent, check the speaker and the volume."
        : "The buttons, LEDs and clips were not tested.",
    );
  }
}

command.action((options) =>
  withProp(options.port, async (link, first) => {
    const { title, wiring: usual } = BOARDS[first.board as BoardName];
    console.log(`${first.name}: an ${title} on ${link.path}, with firmware ${first.version}.`);
    const wiring = (await askWiring(link)) ?? usual;
    for (const remark of remarks(first, wiring)) showNote(remark);

    if (options.reset) await link.ask("reset");
    const findings = options.selftest ? await runSelfTest(link, wiring, console.log) : [];
    if (first.network !== null) findings.push(...(await checkNetwork(link, options.wait)));
    findings.push(...explainStatus(await link.status(), wiring));
    report(findings, options.selftest);
  }),
);
