import { flagged } from '../../analysis/findings/warnings.ts';
import { deviceLabel, type Device } from '../../model/devices/device.ts';
import { formatNumber, formatParams } from '../../model/format.ts';
import type { Finding } from '../../model/results/comparison.ts';
import { NOT_APPLICABLE, type Cell } from '../../model/table.ts';
import { formatRatio, formatRatioRange, listOf } from '../../model/wording.ts';
import type { Change, Gain } from './runtimes-gains.ts';

const MAX_SENTENCES = 6;

function plainRuntimeName({ runtime, platform, driver }: Device): string {
  const maker = platform === 'Portable Computing Language' ? 'PoCL' : platform.replace(/\((r|tm)\)| OpenCL/gi, '');
  return runtime ?? `${maker} ${/^\d+(\.\d+)?/.exec(driver)?.[0] ?? driver}`;
}

/** The runtimes of one CPU go by their own names; anything else by the device's. */
export function runtimeName(device: Device, among: Device[]): string {
  const name = plainRuntimeName(device);
  const isClear = among.every(
    (other) =>
      other === device || other.kind !== 'cpu' || (other.host === device.host && plainRuntimeName(other) !== name),
  );
  return device.kind === 'cpu' && isClear ? name : deviceLabel(device, among);
}

export const changeName = ({ axis, to }: Change): string => formatParams({ [axis.id]: to });
export const plainName = ({ axis, from }: Change): string => formatParams({ [axis.id]: from });

const errorText = ({ from, to }: NonNullable<Gain['errorGrowth']>): string =>
  `${formatNumber(from)} to ${formatNumber(to)}`;

export function gainCell(gain: Gain | undefined): Cell {
  if (!gain) return NOT_APPLICABLE;
  const { verdict, speedup, speedups, errorGrowth, warnings } = gain;
  if (verdict === 'wrong') return { text: 'wrong answer', tone: 'bad' };
  const doubt = { same: 'same', inconclusive: 'unclear', mixed: 'both ways', faster: '', slower: '' }[verdict];
  return {
    text: verdict === 'mixed' ? formatRatioRange(speedups) : formatRatio(speedup),
    warnings,
    aside: [doubt, errorGrowth && `error ${errorText(errorGrowth)}`].filter(Boolean).join(', ') || undefined,
    tone: ({ faster: 'good', slower: 'bad', same: 'muted', inconclusive: 'muted' } as Record<string, Cell['tone']>)[
      verdict
    ],
  };
}

function sentenceOf(change: Change, devices: Device[]): string {
  const on = ({ device }: Gain): string => `on ${runtimeName(device, devices)}`;
  const clause = (verdict: Gain['verdict'], lead: string, figure?: (gain: Gain) => string): string[] => {
    const some = change.gains.filter((gain) => gain.verdict === verdict);
    return some.length > 0
      ? [`${lead} ${listOf(some.map((gain) => (figure ? flagged(`${figure(gain)} ${on(gain)}`, gain) : on(gain))))}`]
      : [];
  };
  const speed = ({ speedup }: Gain): string => formatRatio(speedup);
  const clauses = [
    ...clause('faster', 'raises the speed to', speed),
    ...clause('slower', 'lowers the speed to', speed),
    ...clause('mixed', 'cuts both ways, from', ({ speedups }) => formatRatioRange(speedups)),
    ...clause('same', 'changes nothing'),
    ...clause('inconclusive', 'has no clear effect'),
    ...clause('wrong', 'gives a wrong answer'),
  ];
  const costs = change.gains.flatMap((gain) =>
    gain.errorGrowth ? `from ${errorText(gain.errorGrowth)} ${on(gain)}` : [],
  );
  const isFree = change.gains.every(({ hasErrors, verdict }) => hasErrors && verdict !== 'wrong');
  const accuracy =
    costs.length > 0 ? ` The error grows ${listOf(costs)}.` : isFree ? ' It costs no measurable accuracy.' : '';
  return `Against ${plainName(change)}, ${changeName(change)} ${clauses.join('; it ')}.${accuracy}`;
}

const matters = ({ verdict, errorGrowth }: Gain): boolean =>
  errorGrowth !== null || (verdict !== 'same' && verdict !== 'inconclusive');

/** A wrong answer or a larger error first, then by the size of the effect. */
function weightOf({ gains }: Change): number {
  const weight = (gain: Gain): number =>
    gain.verdict === 'wrong' ? 100 : Math.abs(Math.log(gain.speedup)) + Number(gain.errorGrowth !== null);
  return Math.max(...gains.filter(matters).map(weight));
}

export function changeFindings(changes: Change[], devices: Device[]): Omit<Finding, 'workload'>[] {
  const notable = changes.filter(({ gains }) => gains.some(matters)).sort((a, b) => weightOf(b) - weightOf(a));
  // Every axis is heard once before any is heard twice.
  const leading = [...Map.groupBy(notable, ({ axis }) => axis.id).values()].map(([first]) => first);
  const told = [...new Set([...leading, ...notable])].slice(0, MAX_SENTENCES);
  const findings: Omit<Finding, 'workload' | 'deviceId'>[] = changes
    .filter((change) => told.includes(change))
    .map((change) => ({ kind: 'effect', text: sentenceOf(change, devices) }));

  const idle = changes.filter((change) => !notable.includes(change));
  const same = idle.filter(({ gains }) => gains.every(({ verdict }) => verdict === 'same'));
  const open = idle.filter((change) => !same.includes(change));
  const names = (some: Change[]): string =>
    listOf([...some.slice(0, MAX_SENTENCES).map(changeName), ...(some.length > MAX_SENTENCES ? ['others'] : [])], 'or');
  const where = devices.length > 1 ? ' on any runtime' : '';
  if (same.length > 0) findings.push({ kind: 'no-effect', text: `Nothing was gained${where} by ${names(same)}.` });
  if (open.length > 0)
    findings.push({ kind: 'unclear', text: `No clear gain or loss${where} came from ${names(open)}.` });
  return findings.map((finding) => ({ ...finding, deviceId: null }));
}
