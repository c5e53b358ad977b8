// Text as outlines, so that neither a slicer nor a laser cutter needs a font.
import { openSync, type Font, type Path } from "fontkit";
import wrap from "wrap-ansi";
import { BOLD } from "../manual/fonts.ts";
import { CrossSection, type Outline, type Xy } from "./geometry.ts";

const FONT = openSync(BOLD) as Font;
const CURVE_STEPS = [0.25, 0.5, 0.75, 1];
/** In heights of a capital, with room for its accent. */
const LINE_PITCH = 1.5;
/** The heights of a capital, in mm. Below the least, a 0.4 mm nozzle would fill the strokes. */
const CAPITAL = { least: 2, clear: 3.5, most: 9 };

function loopsOf({ commands }: Path): Xy[][] {
  const loops: Xy[][] = [];
  for (const { command, args } of commands) {
    if (command === "moveTo") loops.push([]);
    const loop = loops[loops.length - 1];
    if (command === "quadraticCurveTo") {
      const from = loop[loop.length - 1];
      const along = (t: number, axis: number): number =>
        (1 - t) * (1 - t) * from[axis] + 2 * t * (1 - t) * args[axis] + t * t * args[2 + axis];
      loop.push(...CURVE_STEPS.map((t): Xy => [along(t, 0), along(t, 1)]));
    } else if (args.length) loop.push([args[0], args[1]]);
  }
  return loops;
}

/** One line with capitals 1 tall, which starts at the origin. */
export function lineOf(text: string): Outline {
  const letters = text.normalize();
  const missing = [...letters].find((c) => !FONT.hasGlyphForCodePoint(c.codePointAt(0) ?? 0));
  if (missing) throw new Error(`the face's font has no "${missing}"`);
  const { glyphs, positions } = FONT.layout(letters);
  let pen = 0;
  const loops = glyphs.flatMap((glyph, index) => {
    const { xAdvance, xOffset, yOffset } = positions[index];
    const path = glyph.path.translate(pen + xOffset, yOffset);
    pen += xAdvance;
    return loopsOf(path);
  });
  // TrueType fills clockwise loops, and Manifold the others.
  return new CrossSection(loops.map((loop) => loop.reverse())).scale(1 / FONT.capHeight);
}

/**
 * The lines as large as fits a box, with their top left corner at the origin. They are broken anew
 * only if they would otherwise be too small to read.
 */
export function titleOf(lines: readonly string[], width: number, height: number): Outline {
  const capitalMm = (block: readonly string[]): number => {
    const widest = Math.max(...block.map((line) => FONT.layout(line).advanceWidth));
    const tall = block.length * LINE_PITCH;
    return Math.min(CAPITAL.most, (width * FONT.capHeight) / widest, height / tall);
  };
  const text = lines.join(" ").replace(/\s+/g, " ");
  const others = Array.from({ length: 30 }, (_, letters) => wrap(text, letters + 1).split("\n"));
  const best = (capitalMm(lines) >= CAPITAL.clear ? [lines] : [lines, ...others]).reduce((a, b) =>
    capitalMm(b) > capitalMm(a) ? b : a,
  );
  if (capitalMm(best) < CAPITAL.least) {
    throw new Error(`it would be under ${CAPITAL.least} mm tall on the face; shorten it`);
  }
  const rows = best.map((line, row) => lineOf(line).translate(0, -1.25 - row * LINE_PITCH));
  return CrossSection.union(rows).scale(capitalMm(best));
}
