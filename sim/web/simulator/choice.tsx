import type { JSX } from "preact";
import { LEVELS, MAX_STAGES, type Level } from "../../../firmware/engine/index.ts";

const LEVEL_NAMES: Readonly<Record<Level, string>> = {
  table: "Table only",
  stumbles: "With stumbles",
  memory: "With memory",
  full: "Full rules",
};

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  nameOf?(option: Value): string;
  onChoose(option: Value): void;
}

function Choice<Value>(props: ChoiceProps<Value> & { options: readonly Value[] }): JSX.Element {
  const { label, value, options, nameOf = String, onChoose } = props;
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={String(value)}
        onChange={(event) => onChoose(options[event.currentTarget.selectedIndex])}
      >
        {options.map((option) => (
          <option value={String(option)}>{nameOf(option)}</option>
        ))}
      </select>
    </label>
  );
}

export function LevelChoice(props: ChoiceProps<Level>): JSX.Element {
  return <Choice {...props} options={LEVELS} nameOf={(level) => LEVEL_NAMES[level]} />;
}

export function StageChoice(props: ChoiceProps<number> & { upTo?: number }): JSX.Element {
  const stages = Array.from({ length: props.upTo ?? MAX_STAGES }, (_, index) => index + 1);
  return <Choice {...props} options={stages} />;
}

interface SwitchProps {
  label: string;
  on: boolean;
  note?: string;
  disabled?: boolean;
  onSwitch(on: boolean): void;
}

export function Switch({ label, on, note, disabled, onSwitch }: SwitchProps): JSX.Element {
  return (
    <button
      class="switch"
      role="switch"
      aria-checked={on}
      title={note}
      disabled={disabled}
      onClick={() => onSwitch(!on)}
    >
      <i />
      {label}
    </button>
  );
}
