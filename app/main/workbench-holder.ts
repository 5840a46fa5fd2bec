import type { Workbench } from '../workbench/service.ts';
import { openWorkbench } from '../workbench/workbench.ts';

export interface WorkbenchHolder {
  /** Opens the workbench at first use, so that the window can show why a history will not open, and try again. */
  get: () => Workbench;
  ifOpen: () => Workbench | undefined;
}

export function holdWorkbench(onOpen: (workbench: Workbench) => void): WorkbenchHolder {
  let workbench: Workbench | undefined;
  return {
    get() {
      if (!workbench) onOpen((workbench = openWorkbench()));
      return workbench;
    },
    ifOpen: () => workbench,
  };
}
