import type { JSX } from "preact";
import { COLORS, LAYOUTS, POSITIONS, colorAt } from "../../../../firmware/engine/index.ts";
import type { Color, Flash, Layout } from "../../../../firmware/engine/index.ts";
import { ColorName, LayoutDiagram } from "../learn/diagrams.tsx";
import { go, history } from "./history.ts";

/** Asks for one position's color after another. The last one follows from the other three. */
export function LayoutQuestion({ onAnswer }: { onAnswer(layout: Layout): void }): JSX.Element {
  const { solver = null, told = "" } = history.value.at(-1) ?? {};
  const asked = POSITIONS[told.length];
  const fitting = (color: Color): Layout[] =>
    LAYOUTS.filter((layout) => layout.startsWith(told) && colorAt(layout, asked) === color);

  const choose = (color: Color): void => {
    const layouts = fitting(color);
    if (layouts.length === 1) onAnswer(layouts[0]);
    else if (layouts.length > 1) go(solver, { told: layouts[0].slice(0, told.length + 1) });
  };

  return (
    <div class="layout-question">
      <LayoutDiagram layout={told} title="Colors" ring={asked} />
      <div>
        <p aria-live="polite" aria-atomic="true">
          Which color is <b>{asked}</b>?{" "}
          {told && (
            <button class="link" onClick={() => go(solver)}>
              Clear
            </button>
          )}
        </p>
        <div class="choices">
          {COLORS.map((color) => (
            <button aria-disabled={fitting(color).length === 0} onClick={() => choose(color)}>
              <ColorName color={color} />
            </button>
          ))}
        </div>
      </div>
    </div>
  );
}

export function FlashQuestion({ onAnswer }: { onAnswer(flash: Flash): void }): JSX.Element {
  return (
    <div class="flash-question">
      {COLORS.map((color) => (
        <>
          <ColorName color={color} />
          {POSITIONS.map((word) => (
            <button aria-label={`${color}, ${word}`} onClick={() => onAnswer({ color, word })}>
              “{word}”
            </button>
          ))}
        </>
      ))}
    </div>
  );
}
