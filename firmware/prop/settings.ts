// Checking settings against their table, and turning them into text and back.
import { difficulties, difficultyNames, type Difficulty } from "../engine/terms.ts";
import type {
  SettingName,
  SettingRows,
  SettingSpec,
  SettingValue,
  Settings,
} from "./settings-table.ts";
import { quoted, quotedName, refuse, wholeNumber } from "./words.ts";

/** Every board has `Settings`, and one with a radio has the rest. */
export type SettingValues = Settings & Partial<Record<SettingName, SettingValue>>;

/** What a setting takes, such as "off, 1 to 99". */
export function describeSetting(spec: SettingSpec): string {
  if (spec.maxBytes) {
    return `${spec.shape ? spec.shape.description : "text"}, up to ${spec.maxBytes} bytes`;
  }
  return (spec.choices ?? []).concat(spec.range ? spec.range.join(" to ") : []).join(", ");
}

export function describeSettings(rows: SettingRows): string[] {
  const lines: string[] = [];
  rows((name, spec) => lines.push(`${name}: ${describeSetting(spec)}`));
  return lines.concat(`difficulty: ${difficultyNames().join(", ")}`);
}

export function withoutSecrets(rows: SettingRows, values: SettingValues): Partial<SettingValues> {
  const shown: Record<string, SettingValue | undefined> = {};
  rows((name, spec) => spec.secret || (shown[name] = values[name]));
  return shown;
}

/** The value that `text`, one character per byte, stands for. It throws the cause, as a string. */
export function parseSetting(rows: SettingRows, name: string, text: string): SettingValue {
  let spec: SettingSpec | undefined;
  rows((each, eachSpec) => each === name && (spec = eachSpec));
  if (!spec) refuse(`there is no setting ${quotedName(name)}`);
  const value =
    readSetting(spec, text) ??
    refuse(`${name} takes ${describeSetting(spec)}${spec.secret ? "" : `, not ${quoted(text)}`}`);
  const reason = spec.objection && spec.objection(text);
  return reason ? refuse(reason) : value;
}

/** What `set` changes. A difficulty is not stored, but stands for a level and stages. */
export function parseChanges(
  rows: SettingRows,
  name: string,
  text: string,
): Partial<SettingValues> {
  if (name === "difficulty") {
    const names = difficultyNames();
    const word = text.toLowerCase() as Difficulty;
    if (!names.includes(word)) refuse(`${name} takes ${names.join(", ")}, not ${quoted(text)}`);
    return difficulties()[word];
  }
  const changes: Record<string, SettingValue> = {};
  changes[name] = parseSetting(rows, name, text);
  return changes;
}

function readSetting(spec: SettingSpec, text: string): SettingValue | undefined {
  if (spec.maxBytes) {
    const isText = text.length <= spec.maxBytes && !/[\0-\x1f]/.test(text); // eslint-disable-line no-control-regex
    if (isText && (!spec.shape || (text ? spec.shape.fits(text) : !spec.initial))) return text;
  }
  const word = text.toLowerCase();
  if (spec.choices && spec.choices.includes(word)) return word;
  const number = wholeNumber(text);
  if (spec.range && number >= spec.range[0] && number <= spec.range[1]) return number;
}

/** A line per setting that is not at its default. */
export function settingsToText(rows: SettingRows, values: SettingValues): string {
  let text = "";
  rows((name, spec) => values[name] === spec.initial || (text += `${name} ${values[name]}\n`));
  return text;
}

/**
 * The defaults, with each line of `text` that this release understands laid over them. To save
 * memory, values that `like` has too are inherited from it, so it must not change meanwhile.
 */
export function settingsFromText(
  rows: SettingRows,
  text: string,
  like?: SettingValues | null,
): SettingValues {
  const values: Record<string, SettingValue> = like ? Object.create(like) : {};
  // The text is split only once, since Espruino takes 3 ms to search it.
  const lines = text.split("\n");
  const names = lines.map((line) => line.slice(0, line.indexOf(" ")));
  rows((name, spec) => {
    const at = names.indexOf(name);
    // A later release may have stored what this one cannot read. That costs one setting, not the boot.
    const value =
      (at < 0 ? null : readSetting(spec, lines[at].slice(name.length + 1))) ?? spec.initial;
    if (!like || value !== like[name]) values[name] = value;
  });
  return values as unknown as SettingValues;
}
