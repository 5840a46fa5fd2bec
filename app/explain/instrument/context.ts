import type { Token } from '../../c/tokens.ts';
import { Unsupported } from '../../model/errors.ts';
import { formatCount } from '../../model/format.ts';
import { MAX_SITES, type Site, type SiteShape, type Work } from '../sites.ts';
import type { Rewriter } from './rewriter.ts';

/** A function that the source defines. */
export interface OwnFunction {
  returnsReference: boolean;
  /** For each parameter. */
  takesReference: boolean[];
  /** The compiler may have to evaluate it, so it is left as it is. */
  isConstant: boolean;
}

/** What the instrumentation of all of a source's functions shares. */
export interface Context {
  rewriter: Rewriter;
  sites: Sites;
  isCpp: boolean;
  functions: Map<string, OwnFunction>;
  /** The members that have no address. */
  bitFields: Set<string>;
  /** Statements that start on these lines are left alone, since the compiler has refused their instrumentation with this message. */
  skippedLines: ReadonlyMap<number, string>;
}

export class Sites {
  /** The first stands for no site. */
  readonly all: Site[] = [{ kind: 'call', line: 0, column: 0 }];

  add({ place: { line, column } }: Token, shape: SiteShape, work?: Work): number {
    if (this.all.length === MAX_SITES)
      throw new Unsupported(`It has over ${formatCount(MAX_SITES)} statements and accesses, with its macros expanded.`);
    return this.all.push({ ...shape, line, column, ...(work && { work }) }) - 1;
  }

  /** An expression that records passing here. */
  mark(token: Token, shape: SiteShape, work?: Work): string {
    return `WEIR_MARK(${this.add(token, shape, work)}, 0, 0)`;
  }
}
