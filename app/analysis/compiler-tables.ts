import { varyingAxes } from '../model/axes.ts';
import type { CompilerReport } from '../model/compiler.ts';
import { deviceLabel } from '../model/device.ts';
import { formatBytes, formatParams, plural } from '../model/format.ts';
import type { FullRun } from '../model/run.ts';
import type { Cell, Table } from '../model/table.ts';
import type { WorkloadInfo } from '../model/workload.ts';
import type { Exhibit } from './studies/study.ts';

type Kernel = CompilerReport['kernels'][number];

const MAX_REPORTED_ROWS = 24;

const FIGURES = [
  { title: 'Registers', key: 'registers', format: String },
  { title: 'Private memory', key: 'privateBytes', format: formatBytes },
  { title: 'Local memory', key: 'localBytes', format: formatBytes },
] as const;
type Figure = (typeof FIGURES)[number];

function figureCell(kernel: Kernel, { key, format }: Figure): Cell {
  const value = kernel[key];
  return value === null ? { text: 'not told', tone: 'muted' } : { text: format(value) };
}

const figureColumn = ({ title }: Figure): Table['columns'][number] => ({ title, isNumeric: true });

export function kernelsTable({ kernels }: CompilerReport): Table {
  return {
    columns: [{ title: 'Kernel' }, ...FIGURES.map(figureColumn)],
    rows: kernels.map((kernel) => ({
      cells: [{ text: kernel.name }, ...FIGURES.map((each) => figureCell(kernel, each))],
    })),
  };
}

/** What is said of one kernel, without its name. */
function remarksOn({ name }: Kernel, { remarks }: CompilerReport): string {
  const own = remarks.filter((remark) => remark.startsWith(`${name}:`) || remark.startsWith(`${name}, `));
  return own.map((remark) => remark.slice(remark.indexOf(':') + 1).trim()).join(' ');
}

/** For reports: one row for each kernel, where cases of which the compiler says the same share theirs. */
export function compilerExhibits(run: FullRun, workload: WorkloadInfo): (Exhibit & { table: Table })[] {
  const results = run.races ? [] : run.results.filter((result) => result.workload === workload.id);
  const entries = results.flatMap((result) => {
    const report = result.evidence.compiler;
    return report?.kernels.map((kernel) => ({ result, kernel, remarks: remarksOn(kernel, report) })) ?? [];
  });
  const figures = FIGURES.filter(({ key }) => entries.some(({ kernel }) => kernel[key]));
  const hasRemarks = entries.some(({ remarks }) => remarks);
  if (figures.length === 0 && !hasRemarks) return [];

  const axes = varyingAxes(workload.axes, results).map(({ id }) => id);
  const groups = [...Map.groupBy(entries, ({ result, ...said }) => JSON.stringify([result.device.id, said])).values()];
  // Each device gets its share of the rows, and the kernels that the variants change come first.
  const byDevice = [...Map.groupBy(groups, ([{ result }]) => result.device.id).values()];
  const shown = byDevice.flatMap((own) => {
    const byKernel = [...Map.groupBy(own, ([{ kernel }]) => kernel.name).values()].sort((a, b) => b.length - a.length);
    return byKernel.flat().slice(0, Math.ceil(MAX_REPORTED_ROWS / byDevice.length));
  });
  const rows = shown.map((group) => {
    const [{ result, kernel, remarks }] = group;
    const shared = axes.filter((id) => group.every((each) => each.result.params[id] === result.params[id]));
    const cases = { text: formatParams(result.params, shared), aside: `(${plural(group.length, 'case')})` };
    const device = byDevice.length > 1 ? [{ text: deviceLabel(result.device, run.devices) }] : [];
    const said = [...figures.map((each) => figureCell(kernel, each)), ...(hasRemarks ? [{ text: remarks }] : [])];
    return { cells: [...device, cases, { text: kernel.name }, ...said] };
  });
  const columns = [
    ...[...(byDevice.length > 1 ? ['Device'] : []), 'Cases', 'Kernel'].map((title) => ({ title })),
    ...figures.map(figureColumn),
    ...(hasRemarks ? [{ title: 'Remarks' }] : []),
  ];
  const cut = shown.length < groups.length ? `The first ${shown.length} of ${groups.length} rows. ` : '';
  const caption = `${cut}"weir show ${run.id} --case N" prints all of one case, with its listing.`;
  return [{ title: 'What the compiler says', caption, table: { columns, rows } }];
}
