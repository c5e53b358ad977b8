// The way from a board on a cable to a prop in a room.
import { checkSettings } from "../../host/settings/file.ts";
import { applySettings } from "../../host/settings/prop.ts";
import { Problems } from "../advice.ts";
import type { WizardStep, StepParts } from "./job.ts";
import { lockTestStep, selfTestStep } from "./test-steps.ts";
import { uploadStep } from "./upload-step.ts";
import { wifiStep } from "./wifi-step.ts";

/** Even a prop that is switched off keeps its name: two that share one obey the same commands. */
function refuseTakenName({ venue, records, board }: StepParts, name: string): void {
  const others = [...venue.props.map(({ status }) => status), ...records.all];
  const other = others.find(
    (it) => it.id !== board.id && it.name.toLowerCase() === name.toLowerCase(),
  );
  if (!other) return;
  throw new Problems({
    what: `Another prop is named ${other.name}.`,
    fixes: ["Choose another name.", "If this board takes its place, stop, and choose Replace."],
  });
}

function nameStep(parts: StepParts): WizardStep {
  const { board } = parts;
  return {
    name: "name",
    question: ({ name }) => ({ kind: "name", name: name ?? `${board.settings.name}` }),
    async work({ name }) {
      const values = checkSettings({ name });
      if (!values.name) throw new Error("Give the prop a name.");
      refuseTakenName(parts, `${values.name}`);
      await board.withProp((link) => applySettings(link, values));
    },
  };
}

function lockStep({ board }: StepParts): WizardStep {
  return {
    name: "lock",
    question: () => ({ kind: "lock" }),
    async work({ lock }) {
      // The mode turns the outputs on, so it follows the lock's type. Neither opens anything.
      const values = checkSettings({ lock, mode: "room" });
      await board.withProp((link) => applySettings(link, values));
    },
  };
}

/** `name` is that of the prop that is updated or replaced. Throws only if the job is stopped. */
export async function runWizard(parts: StepParts, name: string): Promise<void> {
  const { job, board, broker } = parts;
  const isNew = parts.purpose === "new";
  await job.run(uploadStep(parts, name));
  if (isNew || !board.settings.name) await job.run(nameStep(parts));
  // On a tabletop, `lock` is a default that nobody chose.
  if (isNew || board.settings.mode !== "room") await job.run(lockStep(parts));
  if (broker && board.status.network !== null) await job.run(wifiStep(parts, broker));
  await job.run(selfTestStep(parts));
  await job.run(lockTestStep(parts));

  const power = board.settings["wifi-ssid"]
    ? "It no longer needs this computer's cable, once it has a supply of its own."
    : "Leave its USB cable in, as that is how the console reaches it.";
  job.view.step = "done";
  await job.ask({ kind: "done", name: board.status.name, notes: [power, ...job.notes] });
}
