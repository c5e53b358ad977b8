// Lays pieces out as an SVG in mm: red lines are cut, and black areas are engraved.
import { render } from "preact-render-to-string";
import { FORMS } from "./cutouts.ts";
import type { Outline } from "./geometry.ts";
import { laserPieces } from "./laser.ts";
import type { CaseLayout } from "./layout.ts";
import { faceMarks } from "./marks.ts";

const GAP = 4;
const CUT = { fill: "none", stroke: "#f00", "stroke-width": 0.1 };

/** Pieces by name, from the top down. */
type Column = Readonly<Record<string, Outline>>;

const mm = (length: number): number => Math.round(length * 100) / 100;

function sheet(layout: CaseLayout, ...columns: Column[]): string {
  const words = layout.lettering.title.join(" ");
  let [left, bottom] = [GAP, 0];
  const groups = columns.flatMap((column) => {
    let [top, right] = [GAP, left];
    const drawn = Object.entries(column).map(([name, cut]) => {
      const isFace = FORMS.some((form) => form === name);
      const { min, max } = cut.bounds();
      const pathOf = (outline: Outline): string =>
        outline
          .toPolygons()
          .map((loop) => loop.map(([x, y]) => [mm(left + x - min[0]), mm(top + max[1] - y)]))
          .map((loop) => `M${loop.join(" ")}Z`)
          .join("");
      const group = (
        <g id={name}>
          {isFace && words && <title>{words}</title>}
          {isFace && <path d={pathOf(faceMarks(layout))} fill="#000" fill-rule="evenodd" />}
          <path d={pathOf(cut.offset(layout.sizes.kerf / 2, "Miter"))} {...CUT} />
        </g>
      );
      top += max[1] - min[1] + GAP;
      right = Math.max(right, left + max[0] - min[0] + GAP);
      return group;
    });
    [left, bottom] = [right, Math.max(bottom, top)];
    return drawn;
  });
  const [width, height] = [Math.ceil(left), Math.ceil(bottom)];
  const size = { width: `${width}mm`, height: `${height}mm`, viewBox: `0 0 ${width} ${height}` };
  return `${render(
    <svg xmlns="http://www.w3.org/2000/svg" {...size}>
      {groups}
    </svg>,
  )}\n`;
}

/** The box, and each of the two faces with the speaker's clamp. */
export function laserSheets(layout: CaseLayout): Record<string, string> {
  const { floor, back, front, side, clamp, ...faces } = laserPieces(layout);
  return {
    box: sheet(layout, { floor }, { back, front }, { left: side, right: side }),
    ...Object.fromEntries(
      FORMS.map((form) => [
        form,
        sheet(layout, { [form]: faces[form] }, { "speaker-clamp": clamp }),
      ]),
    ),
  };
}
