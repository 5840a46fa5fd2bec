import type { Workbench } from '../workbench/service.ts';
import { openWorkbench } from '../workbench/workbench.ts';

export async function withWorkbench(work: (workbench: Workbench) => void | Promise<void>): Promise<void> {
  const workbench = openWorkbench();
  try {
    await work(workbench);
  } finally {
    await workbench.close();
  }
}
