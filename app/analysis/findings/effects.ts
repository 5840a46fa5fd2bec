import { deviceLabel } from '../../model/devices/device.ts';
import { formatParams, plural } from '../../model/format.ts';
import { headlineRateOf } from '../../model/results/metrics.ts';
import { formatRatio, formatRatioRange, listOf, shareOf } from '../../model/wording.ts';
import { varyingAxes } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { Axis, AxisValue, Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import {
  contrastsWithLeader,
  isBeyondChance,
  strongestContrast,
  tallyOf,
  type Contrast,
  type TimedCase,
} from '../compare/contrast.ts';
import { hasRate } from '../compare/matching.ts';
import { flagged } from './warnings.ts';

const MAX_EFFECT_SENTENCES = 3;

interface AxisEvidence {
  axis: Axis;
  rate: Metric | null;
  contrasts: Contrast[];
}

/** Lower case within a sentence, unless it starts with an acronym or is a user's own name such as `TILE`. */
export function nounOf({ label, id }: Pick<Axis, 'label' | 'id'>): string {
  return label !== id && /^\p{Lu}\p{Ll}/u.test(label) ? label[0].toLowerCase() + label.slice(1) : label;
}

function describeContrast(contrast: Contrast, nameOf: (value: AxisValue) => string, rate: Metric | null): string {
  const { wins, losses, pairs } = contrast;
  const range = formatRatioRange(wins);
  const lead = rate ? `reaches ${range} the ${nounOf(rate)} of` : `is ${range} as fast as`;
  const share = pairs > 1 ? ` in ${shareOf(wins.length, pairs, 'matched pair')}` : '';
  const exception =
    losses.length > 0 ? `, but behind by up to ${formatRatio(Math.max(...losses))} in ${losses.length}` : '';
  return flagged(`${nameOf(contrast.winner)} ${lead} ${nameOf(contrast.loser)}${share}${exception}`, contrast);
}

function evidenceFor(axis: Axis, workload: WorkloadInfo, cases: TimedCase[]): AxisEvidence[] {
  const rate = axis.role === 'problem' ? headlineRateOf(workload) : null;
  // The times of different problems say nothing about which is done better.
  if (axis.role === 'problem' && !rate) return [];
  const usable = cases.filter((each) => axis.id in each.result.params && (!rate || hasRate(each, rate)));
  const groups = Map.groupBy(usable, ({ result }) => result.params[axis.id]);
  const contrasts = contrastsWithLeader(groups, { ignored: [axis.id], absentMatchesAny: true }, rate);
  return contrasts.length > 0 ? [{ axis, rate, contrasts }] : [];
}

function describeEffects(effects: (AxisEvidence & { contrast: Contrast })[]): Answer[] {
  const texts = effects.slice(0, MAX_EFFECT_SENTENCES).map(({ axis, rate, contrast }) => {
    const isMixed = isBeyondChance(contrast.losses.length, contrast.pairs);
    const detail = describeContrast(contrast, (value) => formatParams({ [axis.id]: value }), rate);
    return `${nounOf(axis)} mattered${isMixed ? ', in both directions' : ''}: ${detail}.`;
  });
  const lesser = effects
    .slice(MAX_EFFECT_SENTENCES)
    .map(({ axis, contrast }) =>
      flagged(`${nounOf(axis)} (up to ${formatRatio(Math.max(...contrast.wins))})`, contrast),
    );
  if (lesser.length > 0) texts.push(`${listOf(lesser)} also mattered.`);
  return texts.map((text) => ({ kind: 'effect', text }));
}

function describeNonEffects(evidence: AxisEvidence[]): Answer[] {
  const alike = evidence.filter(({ contrasts }) => contrasts.every(({ pairs, same }) => same === pairs));
  const open = evidence.filter((each) => !alike.includes(each));
  const nounsOf = (some: AxisEvidence[]): string[] => some.map(({ axis }) => nounOf(axis));
  const statements: Answer[] = [];
  if (alike.length > 0) {
    statements.push({ kind: 'no-effect', text: `${listOf(nounsOf(alike))} made no measurable difference.` });
  }
  if (open.length > 0) {
    const tally = describeTally(open.flatMap(({ contrasts }) => contrasts));
    statements.push({
      kind: 'unclear',
      text: `it is unclear whether ${listOf(nounsOf(open), 'or')} mattered: ${tally}.`,
    });
  }
  return statements;
}

function describeTally(contrasts: Contrast[]): string {
  const { pairs, same, differing } = tallyOf(contrasts);
  const counts = { 'the same': same, inconclusive: pairs - same - differing, different: differing };
  if (counts.inconclusive === pairs) return `${shareOf(pairs, pairs, 'matched pair')} came out inconclusive`;
  const parts = Object.entries(counts).flatMap(([outcome, count]) => (count > 0 ? `${count} ${outcome}` : []));
  return `the ${plural(pairs, 'matched pair')} came out as ${listOf(parts)}`;
}

/** Which axes mattered among the cases of one device, the largest effect first. */
export function axisStatements(workload: WorkloadInfo, cases: TimedCase[], axes: Axis[]): Answer[] {
  const results = cases.map(({ result }) => result);
  const evidence = varyingAxes(axes, results)
    .flatMap((axis) => evidenceFor(axis, workload, cases))
    .map((each) => ({ ...each, contrast: strongestContrast(each.contrasts) }));
  const effects = evidence
    .flatMap(({ contrast, ...rest }) => (contrast ? { ...rest, contrast } : []))
    .sort((a, b) => b.contrast.typicalLead - a.contrast.typicalLead);
  return [...describeEffects(effects), ...describeNonEffects(evidence.filter(({ contrast }) => !contrast))];
}

/** How the leading device stands against the others on the same cases. */
export function deviceStatements(cases: TimedCase[]): Answer[] {
  const groups = Map.groupBy(cases, ({ result }): AxisValue => result.device.id);
  const devices = [...groups.values()].map(([{ result }]) => result.device);
  const names = new Map<AxisValue, string>(devices.map((device) => [device.id, deviceLabel(device, devices)]));
  return contrastsWithLeader(groups, { ignored: [], absentMatchesAny: false }, null)
    .filter(({ wins, pairs }) => isBeyondChance(wins.length, pairs))
    .slice(0, MAX_EFFECT_SENTENCES)
    .map((contrast) => ({
      kind: 'effect',
      text: `${describeContrast(contrast, (id) => names.get(id) ?? String(id), null)}.`,
    }));
}
