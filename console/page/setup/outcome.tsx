// A setup's last screen: how its tests went, and what the prop reports now.
import type { JSX } from "preact";
import { STEPS, type Question } from "../../setup/view.ts";
import { hasWifi } from "../../view.ts";
import { block, networkTrouble, note, type Finding } from "../readiness.ts";
import { Findings, toneOf, useFindings } from "../ready.tsx";
import type { LiveProp } from "../venue.ts";

type Done = Extract<Question, { kind: "done" }>;

const VERDICTS = {
  quiet: "is being checked…",
  bad: "is not ready.",
  note: "is set up, if the notes below are as you want.",
  good: "is set up.",
};

function testFindings(tests: Done["tests"]): Finding[] {
  return (["selftest", "locktest"] as const).flatMap((test): Finding[] => {
    const title = `The ${STEPS[test].toLowerCase()}`;
    const failures = tests[test]?.map(({ what }) => block(`${title} failed. ${what}`));
    return failures ?? [note(`${title} was skipped.`)];
  });
}

function cableWords(prop: LiveProp): string | false {
  if (!hasWifi(prop.status))
    return "Leave its USB cable in, as that is how the console reaches it.";
  const isFree = prop.online && !networkTrouble(prop);
  return isFree && "It no longer needs this computer's cable, once it has a supply of its own.";
}

export function Outcome({ name, tests, notes, prop }: Done & { prop?: LiveProp }): JSX.Element {
  const [reported] = useFindings(prop ? [prop] : []);
  const findings = [
    ...testFindings(tests),
    ...(reported ?? []),
    ...notes.map((words) => note(words)),
  ].sort((a, b) => Number(b.blocks) - Number(a.blocks));
  const tone = toneOf(reported && findings);
  return (
    <>
      <p class={`notice ${tone}`} role="status">
        {name} {VERDICTS[tone]}
      </p>
      {prop && tone !== "quiet" && <Findings prop={prop} findings={findings} />}
      {prop && <p>{cableWords(prop)}</p>}
    </>
  );
}
