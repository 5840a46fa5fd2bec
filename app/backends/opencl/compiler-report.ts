import type { CompilerReport } from '../../model/compiler.ts';
import type { Handle } from './api.ts';
import type { Context } from './memory.ts';

export interface ReportSubject {
  owner: Context;
  program: Handle;
  source: string;
  options: string[];
  log: string;
  /** Asks clGetKernelWorkGroupInfo for `count` words. */
  groupInfo: (kernel: string, query: number, count: number) => number[];
}

export function reportOptions(_owner: Context): string[] {
  return [];
}

export function withoutReport(log: string): string {
  return log;
}

export function noteBinding(
  _subject: ReportSubject,
  _kernel: string,
  _global: number[],
  _local: number[] | null,
): void {}

export function compilerReport(_subject: ReportSubject, kernels: string[]): CompilerReport {
  return {
    kernels: kernels.map((name) => ({ name, registers: null, privateBytes: null, localBytes: null })),
    remarks: [],
    listing: null,
  };
}
