// Stacks titled panels into one SVG.
import type { ComponentChild, JSX } from "preact";
import { render } from "preact-render-to-string";

export const WIDTH = 960;
const LINE_HEIGHT = 20;

const STYLE = [
  "text{font:14px Arial,Helvetica,sans-serif;fill:#1a1a1a}",
  ".middle{text-anchor:middle}.end{text-anchor:end}.bold{font-weight:bold}",
  ".title{font-size:20px;font-weight:bold}.note{fill:#444}.unused{fill:#888}.light{fill:#fff}",
  ".small{font-size:11px}.number{font-size:12px;font-weight:bold;text-anchor:middle}",
  ".part,.line{stroke:#1a1a1a;stroke-width:2;fill:#fff8e1}.line{fill:none}",
  ".wire{fill:none;stroke-width:3;stroke-linejoin:round}",
].join("");

/** `style` has classes of STYLE. */
export function text(words: string, x?: number, y?: number, style?: string): JSX.Element {
  return <text {...{ class: style, x, y }}>{words}</text>;
}

export interface Panel {
  readonly title: string;
  readonly notes: readonly string[];
  readonly height: number;
  readonly content: ComponentChild;
}

export function sheet(panels: readonly Panel[]): string {
  let top = 0;
  const groups = panels.map(({ title, notes, height, content }) => {
    const heading = 48 + notes.length * LINE_HEIGHT;
    const group = (
      <g transform={`translate(0,${top})`}>
        {top > 0 && <path d={`M20 0H${WIDTH - 20}`} stroke="#ccc" />}
        {text(title, 20, 32, "title")}
        {notes.map((note, index) => text(note, 20, 56 + index * LINE_HEIGHT, "note"))}
        <g transform={`translate(0,${heading})`}>{content}</g>
      </g>
    );
    top += heading + height;
    return group;
  });
  const svg = (
    <svg xmlns="http://www.w3.org/2000/svg" width={WIDTH} viewBox={`0 0 ${WIDTH} ${top}`}>
      <style>{STYLE}</style>
      <rect width={WIDTH} height={top} fill="#fff" />
      {groups}
    </svg>
  );
  return `${render(svg)}\n`;
}
