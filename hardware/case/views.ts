// The pictures in the docs, made from the same solids as the files that get printed and cut.
import { BUTTONS } from "../../firmware/engine/terms.ts";
import { litButton } from "./button.ts";
import { carrierFittings } from "./carrier.ts";
import { assembled, type Enclosure } from "./fittings.ts";
import { Manifold, disc, rectangle, slab, type Solid } from "./geometry.ts";
import { laserCase } from "./laser.ts";
import type { CaseLayout } from "./layout.ts";
import { faceMarks } from "./marks.ts";
import { picture, type Scene, type Tint } from "./picture.ts";
import { FACE, printedCase } from "./printed.ts";

const PLASTIC: Tint = [92, 102, 120];
const PLYWOOD: Tint = [226, 190, 138];
const PAINT: Tint = [250, 250, 245];
const SCORCH: Tint = [90, 56, 30];
const CAPS: readonly Tint[] = [[240, 60, 50], [255, 205, 40], [50, 200, 90], [50, 120, 250], PAINT]; // prettier-ignore

/** From the line of a button's LEDs to its board's length. */
const LED_DEGREES = 21.5;

const FITTING_TINTS: readonly [RegExp, Tint][] = [
  [/screws|standoffs|spacers/, [200, 204, 210]],
  [/button/, [226, 230, 236]],
  [/LEDs/, [255, 190, 30]],
  [/carrier$|LED board$/, [50, 140, 90]],
  [/sockets|plugs/, [240, 238, 228]],
  [/player/, [60, 110, 210]],
  [/board|speaker$|parts|shield/, [56, 56, 60]],
];

const tintOf = (name: string, otherwise: Tint): Tint =>
  FITTING_TINTS.find(([pattern]) => pattern.test(name))?.[1] ?? otherwise;

/** The pictures show this board, so that any other fits too. */
const LARGEST_BOARD = "esp32";

/** What hangs from the face, or is part of it. */
const ON_FACE = /panel|plate|clamp|button|LED|shield|speaker|corner/;

/** The whole prop. `place` moves its face, and all that hangs from it. */
function scene(
  layout: CaseLayout,
  enclosure: Enclosure,
  material: Tint,
  marks: Tint,
  place = (solid: Solid): Solid => solid,
): Scene {
  const top = layout.height + enclosure.face;
  const radius = layout.sizes.button * 0.45;
  const dome = Manifold.sphere(radius, 48).scale([1, 1, 0.3]).trimByPlane([0, 0, 1]);
  const cap = Manifold.hull([dome.translate(0, 0, top), dome.translate(0, 0, top + 5)]);
  const solids = { ...assembled(layout, enclosure), ...carrierFittings(layout, LARGEST_BOARD) };
  return [
    ...Object.entries(solids).map(
      ([name, solid]) =>
        [ON_FACE.test(name) ? place(solid) : solid, tintOf(name, material)] as const,
    ),
    ...BUTTONS.map((name, i) => [place(cap.translate(...layout.buttons[name])), CAPS[i]] as const),
    [place(slab(faceMarks(layout).offset(0.15, "Miter"), top - 0.5, top + 0.02)), marks],
  ];
}

/** The far half of a button in its face, cut through both LEDs. */
function section({ sizes }: CaseLayout): Scene {
  const face = slab(rectangle(sizes.button + 70, 40).subtract(disc(sizes.button)), -FACE, 0);
  const turned = Object.entries(litButton(sizes, FACE)).map(
    ([name, solid]) => [solid.rotate(0, 0, LED_DEGREES), tintOf(name, PLASTIC)] as const,
  );
  return [...turned, [face, PLASTIC] as const].map(([solid, tint]) => [
    solid.trimByPlane([0, 1, 0]),
    tint,
  ]);
}

export function views(layout: CaseLayout): Record<string, Uint8Array> {
  const [printed, cut] = [printedCase(layout, "panel"), laserCase(layout, "panel")];
  const wall = scene(layout, printedCase(layout, "wall-plate"), PLASTIC, PAINT);
  const upended = wall.map(([solid, tint]) => [solid.rotate(90, 0, 0), tint] as const);
  const lifted = (solid: Solid): Solid => solid.translate(0, 0, 60);
  const laidBeside = (solid: Solid): Solid =>
    solid.rotate(0, 180, 0).translate(layout.inside + 24, 0, layout.height);
  return {
    button: picture(section(layout), 0, 84),
    tabletop: picture(scene(layout, printed, PLASTIC, PAINT), -22, 42),
    wall: picture(upended, -32, 66),
    inside: picture(scene(layout, printed, PLASTIC, PAINT, laidBeside), -6, 22),
    laser: picture(scene(layout, cut, PLYWOOD, SCORCH, lifted), 152, 58),
  };
}
