// What is asked of an experiment's script, and what it answers. Arrays travel as .npy files.
import type { Place } from '../../model/experiments/experiment.ts';
import type { Params } from '../../model/workloads/workload.ts';
import type { Workload } from '../../plan/workload.ts';

export type Call = 'inputs' | 'expected' | 'check';

/** An array that a function returned. */
export interface Returned {
  path: string;
  shape: number[];
  /** NumPy's letter, such as `c` for complex. */
  kind: string;
}

export interface Question {
  /** Equal for scripts whose files are equal. */
  script: string;
  call: Call;
  /** All that the function may read, under keys such as `case.n` and `outputs.y`: JSON, or else an array's digest. */
  values: Record<string, string>;
  /** The keys that tell one problem from another, whether the function reads them or not. */
  problem: string[];
  /** The keys that are arrays, and how the script is to see each. */
  arrays: Record<string, { isPadded?: boolean; like?: Omit<Returned, 'path'> }>;
  /** By key. An input is written only once it is asked for. */
  files: Record<string, string>;
}

export interface Answer {
  /** The values that it depends on. Null for one that was looked for in vain. */
  read: Record<string, string | null>;
  arrays: Record<string, Returned>;
  /** The keys that the function itself looked at. */
  seen?: string[];
  /** The functions that the script has. */
  defines?: Call[];
  /** Of the function. */
  place?: Place;
  failure?: { status: 'wrong' | 'failed' | 'timed-out' | 'cancelled'; message: string; lacksPython?: boolean };
  hasPrinted?: boolean;
  /** The question must be asked again, with the files of these keys. */
  needs?: string[];
}

export interface Limits {
  timeoutSeconds: number;
  signal?: AbortSignal;
}

/** Takes what the script prints. */
export type Printer = (text: string) => void;

export interface ScriptedCase {
  workload: Workload;
  params: Params;
}

export type SupplyInputs = (
  own: ScriptedCase,
  limits: Limits,
  print: Printer,
  newer?: ScriptedCase,
) => Promise<Answer['failure']>;

export const NO_ANSWER: Answer = { read: {}, arrays: {} };

/** An earlier answer that holds for these values too. */
export function recall(known: Answer[], values: Question['values']): Answer | undefined {
  return known.find(({ read }) => Object.entries(read).every(([key, value]) => (values[key] ?? null) === value));
}
