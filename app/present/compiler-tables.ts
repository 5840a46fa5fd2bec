import type { CompilerReport } from '../model/devices/compiler.ts';
import { deviceLabel } from '../model/devices/device.ts';
import { formatBytes, formatParams, plural } from '../model/format.ts';
import { hint } from '../model/hint.ts';
import type { Cell, Table } from '../model/table.ts';
import { capitalised } from '../model/wording.ts';
import { varyingIds } from '../model/workloads/axes.ts';
import type { SimpleSection } from '../model/workloads/study.ts';
import type { WorkloadInfo } from '../model/workloads/workload.ts';
import type { WorkloadView } from './run/view.ts';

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

/** Without the figures that this driver never tells. */
export function kernelsTable({ kernels }: CompilerReport): Table {
  const told = FIGURES.filter(({ key }) => kernels.some((kernel) => kernel[key] !== null));
  return {
    columns: [{ title: 'Kernel' }, ...told.map(figureColumn)],
    rows: kernels.map((kernel) => ({
      cells: [{ text: kernel.name }, ...told.map((each) => figureCell(kernel, each))],
    })),
  };
}

/** Such as "32 registers", "no spills" and "4 KiB of local memory", as far as the driver tells. */
export function resourcesOf({ registers, spillBytes, privateBytes, localBytes }: Kernel): Cell[] {
  const figures: (Cell | false)[] = [
    registers !== null && { text: plural(registers, 'register') },
    spillBytes !== undefined &&
      (spillBytes > 0 ? { text: `${formatBytes(spillBytes)} spilled`, tone: 'warn' } : { text: 'no spills' }),
    !!privateBytes && { text: `${formatBytes(privateBytes)} of private memory` },
    localBytes !== null && { text: localBytes > 0 ? `${formatBytes(localBytes)} of local memory` : 'no local memory' },
    registers === null && { text: 'registers and spills not told', tone: 'muted' },
  ];
  return figures.filter((figure) => figure !== false);
}

/** What is said of one kernel, without its name. */
function remarksOn({ name }: Kernel, { remarks }: CompilerReport): string {
  const own = [...new Set(remarks)].filter((remark) => remark.startsWith(`${name}:`) || remark.startsWith(`${name}, `));
  return own.map((remark) => capitalised(remark.slice(remark.indexOf(':') + 1).trim())).join(' ');
}

/** One row for each kernel, where cases of which the compiler says the same share theirs. */
function summaryTable(results: WorkloadView['results'], workload: WorkloadInfo): Table | null {
  const entries = results.flatMap((result) => {
    const report = result.evidence?.compiler;
    return (
      report?.kernels.map((kernel) => ({ params: result.params, kernel, remarks: remarksOn(kernel, report) })) ?? []
    );
  });
  const figures = FIGURES.filter(({ key }) => entries.some(({ kernel }) => kernel[key]));
  const hasRemarks = entries.some(({ remarks }) => remarks);
  if (figures.length === 0 && !hasRemarks) return null;

  const axes = varyingIds(workload, results);
  const groups = Map.groupBy(entries, ({ kernel, remarks }) => JSON.stringify([kernel, remarks])).values();
  // The kernels that the variants change come first.
  const byKernel = [...Map.groupBy(groups, ([{ kernel }]) => kernel.name).values()].sort((a, b) => b.length - a.length);
  const rows = byKernel.flat().map((group) => {
    const [{ params, kernel, remarks }] = group;
    const shared = formatParams(
      params,
      axes.filter((id) => group.every((each) => each.params[id] === params[id])),
    );
    const count = plural(group.length, 'case');
    const said = [...figures.map((each) => figureCell(kernel, each)), ...(hasRemarks ? [{ text: remarks }] : [])];
    return {
      cells: [shared ? { text: shared, aside: `(${count})` } : { text: count }, { text: kernel.name }, ...said],
    };
  });
  const last = hasRemarks ? [{ title: 'Remarks' }] : [];
  return { columns: [{ title: 'Cases' }, { title: 'Kernel' }, ...figures.map(figureColumn), ...last], rows };
}

/** A table for each compiler, since each tells other figures. Equal devices share one. */
export function compilerTables({ run, workload, results }: WorkloadView): SimpleSection[] {
  if (run.races) return [];
  const compilers = Map.groupBy(run.devices, ({ name, api, runtime, driver }) => [name, api, runtime, driver].join());
  const tables = [...compilers.values()].flatMap((devices) => {
    const own = results.filter(({ device }) => devices.some(({ id }) => id === device.id));
    const table = summaryTable(own, workload);
    return table ? { device: devices[0], table } : [];
  });
  const most = Math.ceil(MAX_REPORTED_ROWS / tables.length);
  return tables.map(({ device, table: { columns, rows } }, at) => {
    const cut = rows.length > most ? `The first ${most} of ${rows.length} rows. ` : '';
    const more = at === 0 ? hint(`"weir show ${run.id} --case N" prints all of one case, with its listing.`) : '';
    return {
      title: `What the compiler says${compilers.size > 1 ? ` on ${deviceLabel(device, run.devices)}` : ''}`,
      caption: (cut + more).trim(),
      table: { columns, rows: rows.slice(0, most) },
    };
  });
}
