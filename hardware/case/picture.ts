// A small depth-buffer renderer. A browser's or a GPU's pixels would differ between machines.
import { encode } from "fast-png";
import { Manifold, type Solid } from "./geometry.ts";
import { normalOf, trianglesOf, type Triangle, type Xyz } from "./stl.ts";

export type Tint = readonly [red: number, green: number, blue: number];
export type Scene = readonly (readonly [Solid, Tint])[];

const WIDTH = 720;
const MARGIN = 16;
/** Each pixel is the mean of this many samples each way. */
const SAMPLES = 2;
const LIGHT: Xyz = [-0.36, 0.48, 0.8];
const CREASE_COSINE = 0.8;
const EDGE_SHADE = 0.45;

interface Facet {
  readonly corners: Triangle;
  readonly normal: Xyz;
  readonly tint: Tint;
  readonly body: number;
}

const dot = (a: Xyz, b: Xyz): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** For each sample, the nearest facet and its depth. Corners are in samples, with y up. */
function rasterize(
  facets: readonly Facet[],
  width: number,
  height: number,
): [Int32Array, Float32Array] {
  const nearest = new Int32Array(width * height).fill(-1);
  const depth = new Float32Array(width * height).fill(-Infinity);
  facets.forEach(({ corners, normal }, index) => {
    const [a] = corners;
    const ys = corners.map(([, y]) => y);
    for (let y = Math.ceil(Math.min(...ys)); y < Math.max(...ys); y++) {
      const crossings = corners.flatMap((from, side) => {
        const to = corners[(side + 1) % 3];
        const [low, high] = from[1] < to[1] ? [from, to] : [to, from];
        if (y < low[1] || y >= high[1]) return [];
        return [low[0] + ((y - low[1]) * (high[0] - low[0])) / (high[1] - low[1])];
      });
      for (let x = Math.ceil(Math.min(...crossings)), end = Math.max(...crossings); x < end; x++) {
        const z = a[2] - (normal[0] * (x - a[0]) + normal[1] * (y - a[1])) / normal[2];
        const sample = (height - 1 - y) * width + x;
        if (z > depth[sample]) {
          depth[sample] = z;
          nearest[sample] = index;
        }
      }
    }
  });
  return [nearest, depth];
}

/** A PNG of the scene, turned about z and then tipped away from the eye, both in degrees. */
export function picture(scene: Scene, turn: number, tip: number): Uint8Array {
  const viewed = scene.map(([solid]) => solid.rotate(0, 0, turn).rotate(-tip, 0, 0));
  const { min, max } = Manifold.hull(viewed).boundingBox();
  const scale = (WIDTH - 2 * MARGIN) / (max[0] - min[0]);
  const height = Math.ceil((max[1] - min[1]) * scale) + 2 * MARGIN;
  const facets = viewed.flatMap((solid, body) => {
    const placed = solid.translate(-min[0], -min[1]).scale(scale).translate(MARGIN, MARGIN);
    return trianglesOf(placed.scale(SAMPLES))
      .map((corners) => ({ corners, normal: normalOf(corners), tint: scene[body][1], body }))
      .filter(({ normal }) => normal[2] > 0.001);
  });

  const row = WIDTH * SAMPLES;
  const [nearest, depth] = rasterize(facets, row, height * SAMPLES);
  const isEdge = (sample: number, neighbor: number): boolean => {
    if (nearest[sample] === nearest[neighbor]) return false;
    const [here, there] = [facets[nearest[sample]], facets[nearest[neighbor]]];
    if (here.body !== there?.body || dot(here.normal, there.normal) < CREASE_COSINE) return true;
    return Math.abs(depth[sample] - depth[neighbor]) > 4 / here.normal[2];
  };

  const sums = new Float32Array(WIDTH * height * 3).fill(255);
  nearest.forEach((index, sample) => {
    if (index < 0) return;
    const { normal, tint } = facets[index];
    const edge = [1, -1, row, -row].some((step) => isEdge(sample, sample + step));
    const shade = (0.55 + 0.5 * Math.max(0, dot(normal, LIGHT))) * (edge ? EDGE_SHADE : 1);
    const pixel = Math.floor(sample / row / SAMPLES) * WIDTH + Math.floor((sample % row) / SAMPLES);
    tint.forEach((value, channel) => {
      sums[pixel * 3 + channel] += (value * shade - 255) / (SAMPLES * SAMPLES);
    });
  });
  return encode({ width: WIDTH, height, channels: 3, data: Uint8ClampedArray.from(sums) });
}
