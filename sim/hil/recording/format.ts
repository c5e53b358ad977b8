// A recording is JSON Lines: a head, then one entry a line, so that it can be written as it happens.
import { z } from "zod";
import { BOARD_NAMES } from "../../../firmware/boards/index.ts";
import { MAX_SEED } from "../../../firmware/engine/chance.ts";
import { allClips } from "../../../firmware/prop/clips.ts";
import { LANGUAGES } from "../../../hardware/language/messages.ts";
import type { BenchEvent } from "../../board/events.ts";
import { stepSchema, type Step } from "../../bench/steps.ts";
import { jsonOf } from "../../bench/lines.ts";
import { mended } from "./damage.ts";

export const RECORDING_FORMAT = "simon-stumbles-recording";
export const RECORDING_VERSION = 1;
export const RECORDING_EXTENSION = ".jsonl";
export const MAX_RECORDING_BYTES = 50_000_000;

const MAX_WARNINGS = 5;

const board = z.enum(BOARD_NAMES);
const recordedAt = z.string().optional();
const headSchema = z.discriminatedUnion("source", [
  z.object({
    source: z.literal("bench"),
    board,
    seed: z.int().min(0).max(MAX_SEED),
    fingerprint: z.string().optional(),
    charger: z.boolean().optional(),
    /** What a replay of its steps would need, and the file does not hold. */
    lacks: z.string().optional(),
    /** How its last step broke one of the soak's invariants. */
    violation: z.string().optional(),
    recordedAt,
  }),
  z.object({ source: z.enum(["usb", "broker"]), board, recordedAt }),
]);

/** A `bench` recording has every step since power-on. The others have what a live prop said. */
export type RecordingHead = z.infer<typeof headSchema>;

export type Entry =
  | BenchEvent
  | { event: "step"; t: number; step: Step }
  /** The recorder lost touch with the prop, so lines may be missing here. */
  | { event: "lost"; t: number };

export type Recording = RecordingHead & {
  readonly entries: readonly Entry[];
  /** What was wrong with its file. Each warning names the file and the line. */
  readonly warnings?: readonly string[];
};

const duty = z.int().min(0).max(255);
const rgb = z.tuple([duty, duty, duty]);
const kind = <Name extends string, Shape extends z.ZodRawShape>(
  name: Name,
  shape: Shape,
): z.ZodObject<{ event: z.ZodLiteral<Name>; t: z.ZodNumber } & Shape> =>
  z.object({ event: z.literal(name), t: z.number().min(0), ...shape });

const entrySchema: z.ZodType<Entry> = z.discriminatedUnion("event", [
  kind("step", { step: stepSchema }),
  kind("lost", {}),
  kind("leds", { up: rgb, left: rgb, right: rgb, down: rgb, stumble: rgb }),
  kind("sound", { clip: z.enum(allClips()), language: z.enum(LANGUAGES).optional() }),
  kind("output", { name: z.enum(["solved", "strike"]), on: z.boolean() }),
  kind("serial", { line: z.string() }),
  kind("crash", { message: z.string() }),
  kind("power", { on: z.literal(false) }),
  kind("mqtt", { topic: z.string(), payload: z.string(), retain: z.boolean() }),
]);

const numbering = z.object({ n: z.int().min(1).optional() });

/** `length` is how many entries follow, where that is known beforehand. */
export function formatHead(head: RecordingHead & { length?: number }): string {
  return `${JSON.stringify({ format: RECORDING_FORMAT, version: RECORDING_VERSION, ...head })}\n`;
}

/** `index` is its place among the entries. With that in the line, a lost or doubled one shows. */
export function formatEntry(entry: Entry, index: number): string {
  return `${JSON.stringify({ ...entry, n: index + 1 })}\n`;
}

export function formatRecording({ entries, ...recording }: Recording): string {
  const head = { ...headSchema.parse(recording), length: entries.length };
  return formatHead(head) + entries.map(formatEntry).join("");
}

/** Throws an Error that names the file, the line and the cause. */
export function parseRecording(text: string, file = "recording"): Recording {
  if (text.length > MAX_RECORDING_BYTES)
    throw new Error(`${file}: Over ${MAX_RECORDING_BYTES} bytes`);
  const lines = text.split(/\r\n?|\n/).map((line, i) => ({ line: line.trim(), number: i + 1 }));
  // A computer that lost power while it recorded leaves half a line at the end.
  const halfLine = jsonOf(lines[lines.length - 1].line) === undefined && lines.pop()?.line;
  const [first, ...rest] = lines.filter(({ line }) => line !== "");

  const stamp = jsonOf(first?.line ?? "") as Record<string, unknown> | undefined;
  if (stamp?.format !== RECORDING_FORMAT) {
    throw new Error(`${file}: Not a recording: its first line does not name "${RECORDING_FORMAT}"`);
  }
  if (stamp.version !== RECORDING_VERSION) {
    const version = JSON.stringify(stamp.version);
    throw new Error(
      `${file}: This release reads version ${RECORDING_VERSION}, not ${version}. Update it`,
    );
  }

  const at = ({ number }: typeof first): string => `${file}:${number}`;
  function read<T>(schema: z.ZodType<T>, source: typeof first): T {
    const parsed = schema.safeParse(jsonOf(source.line));
    if (parsed.success) return parsed.data;
    const [{ path }] = parsed.error.issues;
    const flaw = path.length > 0 ? `has a bad "${path.join(".")}"` : "is not a JSON object";
    throw new Error(`${at(source)}: This line ${flaw}`);
  }
  const head = read(headSchema, first);
  const body = rest
    .filter(({ line }) => line !== first.line)
    .map((line) => ({ ...read(numbering, line), place: at(line), entry: read(entrySchema, line) }));

  const length = Number(stamp.length);
  const lastN = body.at(-1)?.n;
  const endsEarly = (lastN ?? body.length) < length;
  // Older files number no lines, so only their length can show that some are lost.
  const isWhole = head.source === "bench" && (lastN !== undefined || body.length === length);
  const isHoled = endsEarly && lastN === undefined;
  const warnings: string[] = [];
  const entries = mended(body, isWhole ? "whole" : isHoled ? "holed" : "unknown", warnings);

  const unlisted = warnings.splice(MAX_WARNINGS).length;
  if (unlisted) warnings.push(`${file}: ${unlisted} more of its lines have such flaws.`);
  if (halfLine || endsEarly) {
    const last = at(rest.at(-1) ?? first);
    warnings.push(`${last}: The file ends early, or has lost lines. This is its last whole line.`);
  } else if (entries.length > length && warnings.length === 0) {
    warnings.push(`${file}: The file has more lines than were saved, so some may be doubled.`);
  }
  return { ...head, entries, warnings: warnings.length > 0 ? warnings : undefined };
}
