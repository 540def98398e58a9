// What the library answers to each question. `src/questions.rs` makes these.

type Exact = number | string;
type Point = [number, number];

interface View {
  title: string | null;
  instruction: string;
  notes: string[];
  size: Point;
  /** SVG of the lines and the empty cells. Its only text is numbers. */
  backdrop: string;
  tile: "round" | "square" | "brick";
  /** The groups that the page is to shade, each with its total unless the backdrop has that. */
  groups: { cells: number[]; total: string | null }[];
  digits_only: boolean;
  cells: { name: string; at: Point; given: string | null }[];
  /** Where the backdrop has totals. */
  totals_at: Point[];
  /** The values of the pool, if they are few. */
  tray: { value: string; is_used: boolean }[];
  lines: {
    cells: number[];
    formula: string;
    total: string | null;
    target: string | null;
    /** What its blanks must make. A line is stuck if the values that are left cannot. */
    needs: string | null;
    state: "open" | "right" | "wrong" | "stuck";
  }[];
  problems: { cells: string[]; text: string }[];
  solved: boolean;
  /** Some of its totals are yet to be chosen. */
  is_template: boolean;
  /** The same for the same puzzle, however it is written. */
  fingerprint: string;
}

interface Mark {
  value: string;
  is_struck: boolean;
}

interface Step {
  text: string;
  /** The cells that it fills, each with its value. */
  place: [string, string][];
  cells: string[];
  lines: string[][];
  /** The values that are left for each cell that it or an earlier step has narrowed. */
  marks: Record<string, Mark[]>;
}

/** The keys of a puzzle that was made on the figure. */
interface Made {
  givens: [string, string][];
  puzzle_sum: string;
  puzzle_values: string;
  puzzle_repeats: string;
  puzzle_totals?: string;
  grade?: string;
}

interface Counted {
  complete: boolean;
  counts: Record<string, Exact | null>;
  otherwise: string | null;
}

interface Progress {
  done: number;
  whereabouts: string;
  /** How many solutions a shard has counted so far. */
  found: string;
}

interface Answers {
  figures: { example: string; description: string; backdrop: string }[];
  view: View;
  open: { text: string; extension: string; notes: string[] };
  solve:
    | { values: string[]; index: number; total: number | null; is_without_entries?: true }
    | { values: null; reason: string; otherwise: string | null; doubts: string[] };
  count: Counted;
  shard: string;
  merge: Counted;
  /** The numbers that must go; or the steps to the next, with one from a solution if they reach none. */
  hint:
    | { wrong: string[]; is_certain: boolean }
    | { steps: Step[]; offer: { cell: string; value: string; is_choice: boolean } | null };
  explain: string;
  older_reading: { size: string; skip_text: string };
  generate: Made;
  thin: Made;
  givens: [string, string][];
  grade: { solutions: string[][]; difficulty: string | null; needless: string[] };
  /** The caveat is what the key says if its solution is not known to be the only one. */
  print: { pages: string[]; caveat: string | null };
  svg: string;
  toml: string;
}

/** Defined by the binding that stands before `worker.js` in the packed page. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  ask(question: string, state: string): string;
};
