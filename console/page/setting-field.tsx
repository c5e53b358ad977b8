// One setting in a form, made from the firmware's own table.
import type { JSX } from "preact";
import { SETTING_NOTES } from "../../firmware/prop/settings-table.ts";
import type { SettingName, SettingValue } from "../../firmware/prop/settings-table.ts";
import { ALL_SETTINGS } from "../../host/settings/file.ts";
import { minutes } from "./words.ts";

const IN_SECONDS: SettingName[] = ["time-limit", "auto-reset"];

interface FieldProps {
  name: SettingName;
  value: SettingValue | undefined;
  disabled: boolean;
  onEdit(value: string): void;
}

/** What to store for what was typed. A time may be as a clock shows it, such as 10:00. */
export function typedValue(name: SettingName, typed: string): SettingValue {
  const spec = ALL_SETTINGS[name];
  const clock = IN_SECONDS.includes(name) && /^\s*(\d+):([0-5]\d)\s*$/.exec(typed);
  if (clock) return Number(clock[1]) * 60 + Number(clock[2]);
  // An empty box is the one choice that such a setting has besides a number.
  return spec.range && !typed.trim() ? (spec.choices?.[0] ?? "") : typed;
}

function Control({ name, value, disabled, onEdit }: FieldProps): JSX.Element {
  const { choices, range, secret } = ALL_SETTINGS[name];
  const common = {
    id: `setting-${name}`,
    "aria-describedby": `note-${name}`,
    disabled,
    value: value ?? "",
    onInput: (event: { currentTarget: { value: string } }) => onEdit(event.currentTarget.value),
  };
  if (choices && !range) {
    return (
      <select {...common}>
        {choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (secret) {
    return (
      <input {...common} type="password" autocomplete="new-password" placeholder="unchanged" />
    );
  }
  // Not a number box, which drops a colon or a comma without a word.
  return (
    <input
      {...common}
      type="text"
      inputMode={range && !IN_SECONDS.includes(name) ? "numeric" : "text"}
      placeholder={choices?.[0]}
      autocomplete="off"
      autocapitalize="off"
    />
  );
}

export function Field(field: FieldProps): JSX.Element {
  const { name, value, disabled } = field;
  const { range } = ALL_SETTINGS[name];
  const seconds = IN_SECONDS.includes(name) && Number(typedValue(name, `${value}`));
  return (
    <div class="field">
      <label for={`setting-${name}`}>{name}</label>
      <Control {...field} />
      <small id={`note-${name}`}>
        {SETTING_NOTES[name]} {range && `${range.join(" to ")}.`}{" "}
        {seconds ? <em>{`${seconds} seconds is ${minutes(seconds)}.`}</em> : null}
        {disabled && <em>Change it over USB.</em>}
      </small>
    </div>
  );
}
