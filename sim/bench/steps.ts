import { z } from "zod";
import { BUTTONS } from "../../firmware/engine/terms.ts";
import { FAULT_NAMES } from "../board/faults.ts";

export const MAX_WAIT_MS = 30 * 24 * 60 * 60 * 1000;
export const MAX_SEND_LENGTH = 65536;

export const CONTACTS = [...BUTTONS, "reset", "disable"] as const;

const oneOf = <const Names extends readonly string[]>(
  names: Names,
): z.ZodEnum<{ [Name in Names[number]]: Name }> =>
  z.enum(names, `takes one of ${names.join(", ")}`);

const fault = z.enum(FAULT_NAMES, "takes a name from `stumbles bench --faults`");
const waitRange = `takes a number of ms from 0 to ${MAX_WAIT_MS} (30 days)`;
const text = z
  .string("takes text")
  .max(MAX_SEND_LENGTH, `takes at most ${MAX_SEND_LENGTH} characters`);
const MIN_HOLD_MS = 0.1;
const MAX_HOLD_MS = 60_000;
const holdShape = `takes a button, and for: ${MIN_HOLD_MS} to ${MAX_HOLD_MS} ms`;
const tearRange = "takes a whole number from 1";
const publishShape = "takes a topic with no wildcard, a text payload and, if wanted, retain";

/** Each step is an object with one of these keys. */
export const STEP_VALUES = {
  tap: oneOf(BUTTONS).describe("Press as a finger does, with bounce, and let go. Takes 100 ms."),
  hold: z
    .strictObject(
      {
        button: z.string(holdShape).trim().toLowerCase().pipe(z.enum(BUTTONS, holdShape)),
        for: z.number(holdShape).min(MIN_HOLD_MS, holdShape).max(MAX_HOLD_MS, holdShape),
      },
      holdShape,
    )
    .describe("Close a button cleanly for so many ms, and let go."),
  close: oneOf(CONTACTS).describe("One clean closing edge on a button or an input."),
  open: oneOf(CONTACTS).describe("One clean opening edge on a button or an input."),
  wait: z.number(waitRange).min(0, waitRange).max(MAX_WAIT_MS, waitRange).describe("Let ms pass."),
  send: text.describe("This text and a newline, to the serial port."),
  power: oneOf(["on", "off"]).describe("Plug the prop in, or pull its plug."),
  fault: fault.describe("Switch a fault on."),
  repair: fault.describe("Switch a fault off."),
  tear: z
    .int(tearRange)
    .min(1, tearRange)
    .describe("Cut the power part-way through the n-th flash write or erase from now."),
  publish: z
    .strictObject(
      {
        topic: z.string(publishShape).regex(/^[^#+]{1,1024}$/, publishShape),
        payload: z.string(publishShape).max(MAX_SEND_LENGTH, publishShape),
        retain: z.boolean(publishShape).optional(),
      },
      publishShape,
    )
    .describe("Publish a message on the virtual broker."),
};

export type StepName = keyof typeof STEP_VALUES;
export const STEP_NAMES = Object.keys(STEP_VALUES) as StepName[];

export type Step = {
  [Name in StepName]: { [Key in Name]: z.infer<(typeof STEP_VALUES)[Name]> };
}[StepName];

/** For a JSON Schema. `parseStep` gives the better messages. */
export const stepSchema = z.union(
  STEP_NAMES.map((name) => z.strictObject({ [name]: STEP_VALUES[name] })),
) as unknown as z.ZodType<Step>;

export const tidy = (word: unknown): string => `${word}`.trim().replace(/\s+/g, " ").toLowerCase();
const quote = (value: unknown): string =>
  (typeof value === "number" ? String(value) : String(JSON.stringify(value))).slice(0, 80);

/** Checks a step, or throws an Error that says what is wrong. Names may be in any letter case. */
export function parseStep(input: unknown): Step {
  const isObject = typeof input === "object" && input !== null && !Array.isArray(input);
  const entries = isObject ? Object.entries(input) : [];
  if (entries.length !== 1) {
    throw new Error(`A step is an object with one key, such as {"tap":"up"}, not ${quote(input)}`);
  }
  const [key, value] = entries[0];
  const name = STEP_NAMES.find((known) => known === tidy(key));
  if (!name) throw new Error(`Unknown step ${quote(key)}. The steps are ${STEP_NAMES.join(", ")}`);
  const isName = typeof value === "string" && name !== "send";
  const parsed = STEP_VALUES[name].safeParse(isName ? tidy(value) : value);
  if (!parsed.success) {
    throw new Error(`"${name}" ${parsed.error.issues[0].message}, not ${quote(value)}`);
  }
  return { [name]: parsed.data } as Step;
}
