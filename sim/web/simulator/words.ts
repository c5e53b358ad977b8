import { POSITIONS, colorAt, type Layout } from "../../../firmware/engine/index.ts";

/** "up green, left yellow, right blue, down red" */
export function layoutInWords(layout: Layout): string {
  return POSITIONS.map((position) => `${position} ${colorAt(layout, position)}`).join(", ");
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
