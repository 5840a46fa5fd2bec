// What `weir capture` found in a program.

export const DEFAULT_CAPTURE_BYTES = 2 ** 30;

/** One kernel function of one build. */
export interface CapturedKernel {
  kernel: string;
  /** Its experiment, from the capture's folder. */
  file: string | null;
  launches: number;
  /** The device's time, over all launches. */
  seconds: number;
  /** Why it has no file. */
  reason?: string;
  /** What its check cannot show, or where it differs from the program. */
  notes?: string[];
}

export interface Tally {
  count: number;
  seconds: number;
}

export interface Capture {
  folder: string;
  /** The most device time first. */
  kernels: CapturedKernel[];
  transfers: Tally;
  builds: Tally;
  bytes: number;
  /** How the program ended: the status is as a shell gives it. */
  ending: { status: number; signal: string | null };
  warnings: string[];
}
