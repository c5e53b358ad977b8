import type { JSX } from "preact";
import { COLORS } from "../../../firmware/engine/index.ts";
import { COLORBLIND_PALETTE } from "../../../firmware/prop/palettes.ts";
import { SETTING_NOTES } from "../../../firmware/prop/settings-table.ts";
import { Switch } from "./choice.tsx";
import { cssColor } from "./prop/dome-paint.ts";
import type { LiveProp } from "./prop/live-prop.ts";
import type { Speaker } from "./prop/speaker.ts";

/** The custom properties that paint every swatch and diagram like the LEDs. See diagrams.css. */
export const COLORBLIND_SWATCHES = Object.fromEntries(
  COLORS.map((color) => [
    `--${color}`,
    cssColor(COLORBLIND_PALETTE[color].map((duty) => duty / 255)),
  ]),
);

export function Aids({ prop, speaker }: { prop: LiveProp; speaker: Speaker }): JSX.Element {
  const status = prop.reports.status.value;
  const aid = (name: "colorblind" | "wordlights", label: string): JSX.Element => (
    <Switch
      label={label}
      note={SETTING_NOTES[name]}
      on={status?.[name] ?? false}
      disabled={!status}
      // An aid is on while either the setting or this team's `assist` says so.
      onSwitch={(on) =>
        on ? prop.send(`set ${name} on`) : prop.send(`set ${name} off`, `assist ${name} off`)
      }
    />
  );
  return (
    <div class="aids row">
      <Switch
        label="Sound"
        on={!speaker.muted.value}
        onSwitch={(on) => (speaker.muted.value = !on)}
      />
      {aid("colorblind", "Color-blind mode")}
      {aid("wordlights", "Word lights")}
      <p class="problem" role="alert">
        {speaker.problem.value}
      </p>
    </div>
  );
}
