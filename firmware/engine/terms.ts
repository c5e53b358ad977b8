/** The words of the game. Positions are always listed in this order. */
export const POSITIONS = ["up", "left", "right", "down"] as const;
export const BUTTONS = ["up", "left", "right", "down", "stumble"] as const;
export const COLORS = ["red", "yellow", "green", "blue"] as const;

export type Position = (typeof POSITIONS)[number];
export type Button = (typeof BUTTONS)[number];
export type Color = (typeof COLORS)[number];

/** The four colors by position: `GYBR` has green up, yellow left, blue right and red down. */
export type Layout = string;

/** A color and a spoken word. It lights whichever button has its color at that moment. */
export interface Flash {
  readonly color: Color;
  readonly word: Position;
}

/** Each level adds one rule to the one before: the table, stumbles, memory, However. */
export const levels = () => ["table", "stumbles", "memory", "full"] as const;
export const LEVELS = levels();
export type Level = (typeof LEVELS)[number];

export const MAX_STAGES = 8;

/** Names for a level and a number of stages. Saved games hold a place in this order. */
export const difficulties = () =>
  ({
    easy: { level: "table", stages: 4 },
    medium: { level: "stumbles", stages: 4 },
    hard: { level: "full", stages: 5 },
  }) as const;
export const DIFFICULTIES = difficulties();
export type Difficulty = keyof typeof DIFFICULTIES;

export function difficultyNames(): Difficulty[] {
  return Object.keys(difficulties()) as Difficulty[];
}

export function difficultyOf(level: Level, stages: number): Difficulty | "custom" {
  const named = difficulties();
  let name: Difficulty;
  for (name in named) if (named[name].level === level && named[name].stages === stages) return name;
  return "custom";
}

export const RULE_SETS = 12;

const LETTERS = "RYGB";

/** All 24 layouts. Saved games hold an index into this list, so its order is fixed. */
export function layouts(): readonly Layout[] {
  return (
    "RYGB RYBG RGYB RGBY RBYG RBGY YRGB YRBG YGRB YGBR YBRG YBGR " +
    "GRYB GRBY GYRB GYBR GBRY GBYR BRYG BRGY BYRG BYGR BGRY BGYR"
  ).split(" ");
}
export const LAYOUTS = layouts();

export function colorAt(layout: Layout, position: Position): Color {
  return COLORS[LETTERS.indexOf(layout[POSITIONS.indexOf(position)])];
}

export function positionOf(layout: Layout, color: Color): Position {
  return POSITIONS[layout.indexOf(LETTERS[COLORS.indexOf(color)])];
}
