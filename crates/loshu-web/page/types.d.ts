// What the library answers to each question. `src/questions.rs` makes these.

type Exact = number | string;

interface View {
  title: string | null;
  instruction: string;
  notes: string[];
  size: [number, number];
  /** SVG of the lines and the empty cells. Its only text is numbers. */
  backdrop: string;
  digits_only: boolean;
  cells: { name: string; at: [number, number]; given: string | null }[];
  lines: { cells: number[]; formula: string; total: string | null; target: string | null; state: "open" | "right" | "wrong" }[];
  problems: { cells: string[]; text: string }[];
  solved: boolean;
}

interface Answers {
  figures: { example: string; description: string }[];
  view: View;
  solve: { values: string[]; index: number; total: number | null } | { values: null; reason: string; doubts: string[] };
  count: { counts: Record<string, Exact | null> };
  hint: { steps: { text: string; place: Record<string, Exact>; rule_out: Record<string, Exact[]> }[]; text: string };
  explain: string;
  generate: { given: string; sum: string };
  print: string[];
  svg: string;
  toml: string;
}

/** Defined by the binding that stands before `worker.js` in the packed page. */
declare const wasm_bindgen: {
  (options: { module_or_path: ArrayBuffer }): Promise<unknown>;
  ask(question: string, state: string): string;
};
