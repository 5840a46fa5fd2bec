// What the answer rests on, besides the accesses.
import { isBandwidth } from '../../analysis/roofline/ceilings.ts';
import { formatBytes, formatNumber } from '../../model/format.ts';
import type { Branch, ExplainedKernel, Explanation, Traffic } from '../../model/results/explanation.ts';
import { NOT_APPLICABLE, tableOf, type Field } from '../../model/table.ts';
import { capitalised, firstFew, shortList } from '../../model/wording.ts';
import { rooflineOfSpot } from '../charts/roofline-chart.ts';
import { formatCeiling } from '../roofline-wording.ts';
import { facts, section, sectionIfAny, table, text, type Form, type Section } from '../section.ts';
import { roofName } from './answer.ts';
import type { ExplanationView } from './view.ts';
import { amountOf, formatAgainst, formatAmount, formatPart, placeName, shortCode, wordsOf } from './words.ts';

const MAX_ROWS: Record<Form, number> = { brief: 4, full: 20, interactive: 100 };
const LEAST_DIVERGENCE = 0.005;

const OCCUPANCY_LIMITS = {
  registers: 'by registers',
  'local-memory': 'by local memory',
  'group-size': 'by the work-group',
  none: '',
};

const OUTPUT_NOTES = {
  same: '',
  close: "The observed copy's outputs differ from the kernel's by rounding.",
  varying: "The kernel's outputs change from launch to launch, so the observed copy's could not be held to them.",
};

const leftOut = (count: number): string | undefined => (count > 0 ? `And ${formatAmount(count)} more.` : undefined);

export function branchSections({ explanation, form }: ExplanationView): Section[] {
  const { warp } = wordsOf(explanation);
  const diverging = explanation.branches
    .filter(({ divergentShare }) => divergentShare >= LEAST_DIVERGENCE)
    .sort((a, b) => b.warps * b.divergentShare - a.warps * a.divergentShare);
  const branches = tableOf<Branch>(
    [
      { title: 'Line', cellOf: (branch) => ({ text: placeName(branch) }) },
      { title: 'Branch', cellOf: ({ kind }) => ({ text: kind }) },
      { title: `${capitalised(warp)}s`, isNumeric: true, cellOf: ({ warps }) => ({ text: formatAmount(warps) }) },
      { title: 'Diverge', isNumeric: true, cellOf: ({ divergentShare }) => ({ text: formatPart(divergentShare) }) },
    ],
    diverging.slice(0, MAX_ROWS[form]),
  );
  const footnote = leftOut(diverging.length - MAX_ROWS[form]);
  return sectionIfAny('Diverging branches (modelled)', [table('Diverging branches', branches, { footnote })]);
}

function kernelPhrases(kernel: ExplainedKernel): string[] {
  const { launches, groups, groupSize, registers, spillBytes, privateBytes, localBytes, occupancy } = kernel;
  return [
    `${launches > 1 ? `${formatAmount(launches)} launches of ` : ''}${amountOf(groups, 'work-group')} of ${formatAmount(groupSize)}`,
    registers !== null && amountOf(registers, 'register'),
    spillBytes !== null && (spillBytes > 0 ? `${formatBytes(spillBytes)} spilled` : 'no spills'),
    !!privateBytes && `${formatBytes(privateBytes)} of private memory`,
    localBytes > 0 && `${formatBytes(localBytes)} of local memory`,
    occupancy &&
      `modelled occupancy ${formatPart(occupancy.share)}` +
        (occupancy.limit === 'none' ? '' : `, limited ${OCCUPANCY_LIMITS[occupancy.limit]}`),
    kernel.isVectorised !== null && (kernel.isVectorised ? 'vectorised' : 'not vectorised'),
  ].flatMap((phrase) => phrase || []);
}

export function kernelSections({ explanation: { kernels }, form }: ExplanationView): Section[] {
  const lines = kernels.map((kernel) => `${shortCode(kernel.name)}: ${kernelPhrases(kernel).join('; ')}.`);
  const isTold = kernels.some(({ registers, isVectorised }) => registers !== null || isVectorised !== null);
  const title = `${kernels.length > 1 ? 'Kernels' : 'Kernel'}${isTold ? ' (as compiled)' : ''}`;
  return sectionIfAny(title, [lines.length > 0 && { kind: 'list', items: firstFew(lines, MAX_ROWS[form]) }]);
}

export function workSections({ explanation, form, deviceName }: ExplanationView): Section[] {
  const { bytes, flops, seconds, ceilings } = explanation;
  if (!bytes && !flops) return [];
  const rate = (work: number, roof: 'memory' | 'fp32'): string =>
    work > 0 && Number.isFinite(work / seconds) ? `, at ${formatCeiling(roof, work / seconds / 1e9)}` : '';
  const chart = form !== 'brief' && rooflineOfSpot(deviceName, explanation);
  return [
    section('Work (modelled) against the ceilings (measured)', [
      facts([
        ['Bytes needed', formatBytes(bytes) + rate(bytes, 'memory')],
        ['Floating-point operations', flops > 0 ? formatAmount(flops) + rate(flops, 'fp32') : 'None'],
        ['Arithmetic intensity', bytes >= 1 && flops && `${formatNumber(flops / bytes)} FLOP per byte`],
        ...ceilings
          .filter(({ roof }) => (isBandwidth(roof) ? bytes : flops) > 0)
          .slice(0, MAX_ROWS.brief)
          .map(({ roof, value, share }): [string, string] => [
            capitalised(roofName(roof)),
            `${formatAgainst(share)} of ${formatCeiling(roof, value)}`,
          ]),
      ]),
      ...sectionIfAny('Roofline', [chart && { kind: 'chart', chart, height: 260 }], { style: 'bare' }),
    ]),
  ];
}

type TrafficRow = [name: string, key: keyof Traffic];

function trafficRows(explanation: Explanation): TrafficRow[] {
  const { sector, pass } = wordsOf(explanation);
  return [
    ['Read requests', 'readRequests'],
    [`${capitalised(sector)}s read`, 'readSectors'],
    ['Write requests', 'writeRequests'],
    [`${capitalised(sector)}s written`, 'writeSectors'],
    [`Local read ${pass}s`, 'localReadWavefronts'],
    [`Local write ${pass}s`, 'localWriteWavefronts'],
  ];
}

function countedFields(modelled: Traffic, counted: Traffic): Field<TrafficRow>[] {
  const errorOf = (key: keyof Traffic): string => {
    const error = modelled[key] / counted[key] - 1;
    return error === 0
      ? '0 %'
      : `${Math.abs(error) < 5e-4 ? '' : error > 0 ? '+' : '−'}${formatAgainst(Math.abs(error))}`;
  };
  return [
    { title: 'Counted by the hardware', isNumeric: true, cellOf: ([, key]) => ({ text: formatAmount(counted[key]) }) },
    {
      title: 'Model is off by',
      isNumeric: true,
      cellOf: ([, key]) => (counted[key] > 0 ? { text: errorOf(key) } : NOT_APPLICABLE),
    },
  ];
}

/** In the terminal the model's totals are worth their room only beside the hardware's. */
export function trafficSections({ explanation, form }: ExplanationView): Section[] {
  const { modelled, counters } = explanation;
  const counted = counters && 'counted' in counters ? counters.counted : undefined;
  const absent = text(counters && 'absent' in counters && counters.absent, 'muted');
  if (form === 'brief' && !counted) return sectionIfAny('Traffic', [absent], { style: 'bare' });
  const traffic = tableOf<TrafficRow>(
    [
      { title: 'In all', cellOf: ([name]) => ({ text: name }) },
      { title: 'Modelled', isNumeric: true, cellOf: ([, key]) => ({ text: formatAmount(modelled[key]) }) },
      ...(counted ? countedFields(modelled, counted) : []),
    ],
    trafficRows(explanation).filter(([, key]) => modelled[key] > 0 || counted?.[key]),
  );
  return sectionIfAny('Traffic', [table('Traffic', traffic), absent]);
}

export function unseenSections({ explanation: { unseen, outputs }, form }: ExplanationView): Section[] {
  const items = [
    ...[...Map.groupBy(unseen, ({ text: words }) => words)].map(([words, alike]) => {
      const places = alike.flatMap(({ file, line }) => (file && line ? placeName({ file, line }) : []));
      return places.length > 0 ? `${shortList(places, 3)}: ${words}` : words;
    }),
    ...(outputs && OUTPUT_NOTES[outputs] ? [OUTPUT_NOTES[outputs]] : []),
  ];
  return sectionIfAny('What was not seen', [
    items.length > 0 && { kind: 'list', items: firstFew(items, 2 * MAX_ROWS[form]) },
  ]);
}
