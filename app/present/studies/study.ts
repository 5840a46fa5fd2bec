import type { ChartData } from '../../model/chart.ts';
import type { Finding } from '../../model/results/comparison.ts';
import type { Run } from '../../model/results/run.ts';
import type { Table } from '../../model/table.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';

/** A chart or a table that a study made for its question. The window and the reports each draw it. */
export type Exhibit = { title: string; caption: string } & ({ chart: ChartData } | { table: Table });

/** Reads results with knowledge of a question. It must cope with any part of the axes, and with none of its cases. */
export interface Study {
  /** The built-in workload that it reads. Left out, it reads every workload. */
  workload?: string;
  /** Its findings stand in place of the general ones, which rank variants. */
  standsAlone?: boolean;
  findings(run: Run, workload: WorkloadInfo): Omit<Finding, 'workload'>[];
  exhibits(run: Run, workload: WorkloadInfo): Exhibit[];
}
