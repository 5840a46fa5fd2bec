import { formatParams } from '../../model/format.ts';
import { isDoubted, type CheckedAgainst, type Result } from '../../model/results/result.ts';
import type { RunHeader } from '../../model/results/run.ts';
import type { Params } from '../../model/workloads/workload.ts';
import { hasWarning } from './warnings.ts';

type Origin = Pick<RunHeader, 'request'>;

/** `unknown` was compared with something, but its result does not say with what. */
export type Basis = CheckedAgainst | 'unknown';

const INDEPENDENT: Basis[] = ['expected', 'reference'];

/** What the check of a case that ran is worth, in the words that every view and report uses. */
export interface Check {
  basis: Basis;
  /** Against expected values or a reference. */
  isIndependent: boolean;
  /** Only these get a tick. Two variants that agree can share a mistake, and most warnings doubt the output. */
  isCorrect: boolean;
  /** `correct`, `passed` (but in doubt), `agrees with TILE=4`, `checked` or `unchecked` */
  label: string;
  /** To follow "its output". */
  predicate: string;
  tone: 'good' | 'warn' | undefined;
}

/** An experiment may bear a built-in workload's name. */
export function isBuiltIn({ request }: Origin, workload: string): boolean {
  return !request.sweeps.some((sweep) => sweep.workload === workload && sweep.file);
}

/** Results from before `checkedAgainst` lack it. Built-in workloads have always had a reference. */
export function basisOf(result: Result, run?: Origin): Basis {
  if (result.checkedAgainst) return result.checkedAgainst;
  if (!result.checked) return 'nothing';
  return run && isBuiltIn(run, result.workload) ? 'reference' : 'unknown';
}

/** A longer name would bury the sentence or the table that it stands in. */
const MAX_PARTNER_LENGTH = 32;

/** The variant that these results agree with. Each names only the values in which it differs from that one. */
export function partnerOf(results: readonly Result[]): string {
  const partner: Params = Object.fromEntries(results.flatMap(({ agreesWith = {} }) => Object.entries(agreesWith)));
  const isShared = results.every(({ params, agreesWith }) =>
    Object.entries(partner).every(([id, value]) => (agreesWith?.[id] ?? params[id]) === value),
  );
  const name = (isShared && formatParams(partner)) || 'another variant';
  return name.length > MAX_PARTNER_LENGTH ? 'the first variant' : name;
}

export function checkOf(result: Result, run?: Origin): Check {
  const basis = basisOf(result, run);
  const agreement = `agrees with ${partnerOf([result])}`;
  const match = isDoubted(result) ? 'passed' : 'correct';
  const [label, predicate] = {
    expected: [match, 'matches the expected values'],
    reference: [match, 'matches the reference'],
    variant: [agreement, `${agreement}, and was compared with nothing else`],
    'old-version': ['agrees with the old version', 'agrees with the old version, and was compared with nothing else'],
    unknown: ['checked', 'was checked'],
    nothing: ['unchecked', 'was not checked'],
  }[basis];
  const isIndependent = INDEPENDENT.includes(basis);
  const isCorrect = isIndependent && !isDoubted(result);
  const isDoubtful = basis === 'nothing' || hasWarning(result);
  return {
    basis,
    isIndependent,
    isCorrect,
    label,
    predicate,
    tone: isDoubtful ? 'warn' : isCorrect ? 'good' : undefined,
  };
}

/** Cases that ran, and were checked alike. */
export interface CheckGroup {
  results: Result[];
  basis: Basis;
  isIndependent: boolean;
  /** To follow their count: `match the reference`, `agree with TILE=4`, `unchecked`. */
  label: string;
}

const STRONGEST_FIRST: Basis[][] = [INDEPENDENT, ['unknown'], ['old-version'], ['variant'], ['nothing']];

function groupLabel(results: Result[], run: Origin): string {
  const { basis, isIndependent, label } = checkOf(results[0], run);
  const isOne = results.length === 1;
  if (basis === 'variant') return `${isOne ? 'agrees' : 'agree'} with ${partnerOf(results)}`;
  if (basis === 'old-version') return `${isOne ? 'agrees' : 'agree'} with the old version`;
  if (!isIndependent) return label;
  const sources = results.map((result) =>
    basisOf(result, run) === 'expected' ? 'the expected values' : 'the reference',
  );
  return `${isOne ? 'matches' : 'match'} ${[...new Set(sources)].join(' or ')}`;
}

/** The `ok` results by what their check is worth, the strongest first. */
export function checkGroupsOf(results: readonly Result[], run: Origin): CheckGroup[] {
  const ran = results.filter(({ status }) => status === 'ok');
  return STRONGEST_FIRST.flatMap((bases) => {
    const own = ran.filter((result) => bases.includes(basisOf(result, run)));
    return own.length > 0
      ? { results: own, basis: bases[0], isIndependent: bases === INDEPENDENT, label: groupLabel(own, run) }
      : [];
  });
}
