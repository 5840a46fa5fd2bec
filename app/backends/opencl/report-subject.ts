import type { Handle } from './api.ts';
import type { Context } from './memory.ts';

/** A built program whose compiler is asked for a report. There is one for each program, as long as that lives. */
export interface ReportSubject {
  owner: Context;
  program: Handle;
  source: string;
  options: string[];
  log: string;
  /** Asks clGetKernelWorkGroupInfo for `count` words. */
  groupInfo: (kernel: string, query: number, count: number) => number[];
}
