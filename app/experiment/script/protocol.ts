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

/** How far the checks that come before the script's have got. */
export interface OtherChecks {
  hasCompared: boolean;
  /** The outputs that they compared with nothing. */
  unchecked: string[];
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
  /** That of the answer of `inputs` for this case. */
  instance?: number;
  /** For `check`. */
  before?: OtherChecks;
}

export interface Answer {
  /** The values that it depends on. Null for one that was looked for in vain. */
  read: Record<string, string | null>;
  arrays: Record<string, Returned>;
  /** The loaded copy of the script that gave it. Each answer of `inputs` has its own, with its own variables. */
  instance?: number;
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

/** Asks, and asks again with the files that the answer needs. A device process waits for an answer, and others do not. */
export function askWithFiles<Given extends Answer | Promise<Answer>>(
  question: Question,
  fileOf: (key: string) => string,
  ask: (question: Question) => Given,
): Given {
  const completed = (answer: Answer): Answer | Given => {
    if (!answer.needs) return answer;
    const files = Object.fromEntries(answer.needs.map((key) => [key, fileOf(key)]));
    return ask({ ...question, files: { ...question.files, ...files } });
  };
  const first: Answer | Promise<Answer> = ask(question);
  return (first instanceof Promise ? first.then(completed) : completed(first)) as Given;
}

/** An earlier answer that holds for these values too. */
export function recall(known: Answer[], values: Question['values']): Answer | undefined {
  return known.find(({ read }) => Object.entries(read).every(([key, value]) => (values[key] ?? null) === value));
}
