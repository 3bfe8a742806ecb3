// What the page asks of the WebAssembly module, and what it gets back. src/lib.rs is the other side.
// Whatever a person types goes over as text, so that only the library reads it.

/** Bad input: the field of the request that holds it, its place there from 1, and its cause. */
export interface Fault {
  field: string;
  line: number | null;
  column: number | null;
  cause: string;
}

/** How a search ended. `unknown` comes with the limit that it met. */
export interface Verdict {
  status: "solved" | "unsolvable" | "unknown";
  reason: string | null;
}

export interface Progress {
  done: number;
  total: number;
}

/** A column and a row, from 0 at the top left. */
export type Square = [number, number];

export interface ClockAnswer extends Verdict {
  values: number[];
  labels: string[];
  /** How many of the visited positions obey the rules, and why the next does not. */
  made: number;
  refusal: string | null;
  /** If those lead nowhere: how many of them a solution does begin with. */
  sound: number | null;
  /** The whole route, and the direction of its next move. */
  path: number[];
  direction: "clockwise" | "counter-clockwise" | "either way" | null;
  starts: number[] | null;
  /** Why the clock has no solution. Only a short proof has positions. */
  proof: { sentence: string; positions: number[] } | null;
}

export interface Piece {
  letter: string;
  at: Square;
}

export interface Board {
  ground: ("gap" | "floor" | "goal")[][];
  /** The names of the columns. */
  columns: string[];
  pieces: Piece[];
  won: boolean;
  /** The moves that were allowed, and why the last was not. */
  played: string;
  refusal: string | null;
}

export interface Game {
  text: string;
  at: string;
  moves: string;
}

export interface Codewords extends Verdict {
  words: string[];
  more: boolean;
  chains: string[];
}

export interface Guesses extends Verdict {
  least: string;
  most: string;
  words: string[];
  templates: string[];
}

export interface MazeSetup {
  text: string;
  pattern: string;
  wait: boolean;
}

export interface Walk {
  fixed: Verdict & { steps: number | null };
  shifting: Verdict & { steps: number | null };
  moves: string;
  /** What it is the walk through, unless that is too large to draw. */
  setup: MazeSetup | null;
}

export interface Shift {
  isRow: boolean;
  index: number;
  /** Rightward or downward; below 0, the other way. */
  by: number;
}

export interface Frame {
  step: number;
  /** The rows of tiles, in double lines. */
  tiles: string[];
  exit: Square;
  /** Where the walker stood before the step, after its move, and after its shifts. */
  from: Square;
  movedTo: Square;
  walker: Square;
  shifts: Shift[];
}

export interface Find {
  location: string;
  item: string | null;
  /** Whether it lies on a route to the goal from which no location can be left out. */
  needed: boolean;
}

export interface Filled {
  beatable: boolean;
  start: string[];
  spheres: Find[][];
  unreachable: { location: string; item: string | null; lacks: string }[];
}

export interface WorldReport {
  errors: Fault[];
  warnings: Fault[];
  world: { goal: string; locations: number; items: number } | null;
  filled: Filled | null;
  /** Why it could not be filled. */
  failure: string | null;
}

export interface Share {
  size: number;
  total: number;
  solved: number;
  unknown: number;
  share: number;
  low: number;
  high: number;
}

export interface Shares {
  sizes: Share[];
  seconds: number;
}

interface Job<Request, Value> {
  request: Request;
  value: Value;
}

export interface Jobs {
  clock: Job<{ values: string; visited: string }, ClockAnswer>;
  drawLevel: Job<{ seed: string | null }, string>;
  playLevel: Job<Game, Board>;
  hint: Job<Game, Verdict & { moves: string }>;
  codewords: Job<{ pairs: string }, Codewords>;
  guesses: Job<{ pairs: string; length: string; absent: string; gameRules: boolean }, Guesses>;
  drawMaze: Job<{ size: string; seed: string | null }, string>;
  walk: Job<MazeSetup, Walk>;
  frame: Job<MazeSetup & { moves: string; step: number }, Frame>;
  world: Job<{ name: string; file: string | null; text: string | null; seed: string }, WorldReport>;
  bulk: Job<{ sizes: string; count: string; seed: string }, Shares>;
}

export type JobName = keyof Jobs;

export type Reply<Value> = { value: Value; warnings: string[] } | { fault: Fault };

export type ToWorker = { module: ArrayBuffer } | { name: JobName; request: unknown };

export type FromWorker = { progress: Progress } | { reply: Reply<unknown> } | { crash: string };
