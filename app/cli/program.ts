import { Command } from 'commander';
import { weirVersion } from '../system/paths.ts';
import { addAnnotateCommand } from './commands/annotate.ts';
import { addAppCommand } from './commands/app.ts';
import { addBaselineCommand } from './commands/baseline.ts';
import { addBrookCommand } from './commands/brook.ts';
import { addCancelCommand } from './commands/cancel.ts';
import { addCaptureCommand } from './commands/capture.ts';
import { addCheckCommand } from './commands/check.ts';
import { addCollectCommand } from './commands/collect.ts';
import { addCompareCommand } from './commands/compare.ts';
import { addDeleteCommand } from './commands/delete.ts';
import { addDevicesCommand } from './commands/devices.ts';
import { addDoctorCommand } from './commands/doctor.ts';
import { addExplainCommand } from './commands/explain.ts';
import { addExportCommand } from './commands/export.ts';
import { addHistoryCommand } from './commands/history.ts';
import { addHostsCommand } from './commands/hosts.ts';
import { addImportCommand } from './commands/import.ts';
import { addInitCommand } from './commands/init.ts';
import { addReportCommand } from './commands/report.ts';
import { addRerunCommand } from './commands/rerun.ts';
import { addRestoreCommand } from './commands/restore.ts';
import { addResumeCommand } from './commands/resume.ts';
import { addRunCommand } from './commands/run.ts';
import { addRuntimesCommand } from './commands/runtimes.ts';
import { addShowCommand } from './commands/show.ts';
import { addStarterCommand } from './commands/starter.ts';
import { addTraceCommand } from './commands/trace.ts';
import { addTuneCommand } from './commands/tune.ts';
import { addWorkloadsCommand } from './commands/workloads.ts';

const COMMANDS = [
  addAppCommand,
  addStarterCommand,
  addDevicesCommand,
  addRuntimesCommand,
  addHostsCommand,
  addDoctorCommand,
  addWorkloadsCommand,
  addRunCommand,
  addTuneCommand,
  addRerunCommand,
  addResumeCommand,
  addCollectCommand,
  addCancelCommand,
  addInitCommand,
  addCaptureCommand,
  addCheckCommand,
  addExplainCommand,
  addBrookCommand,
  addHistoryCommand,
  addShowCommand,
  addCompareCommand,
  addReportCommand,
  addTraceCommand,
  addAnnotateCommand,
  addBaselineCommand,
  addDeleteCommand,
  addRestoreCommand,
  addExportCommand,
  addImportCommand,
];

const FOOTER = `
RUN is a run's id or the start of it, latest, latest~N, or baseline.
WEIR_HOME names the data folder.
Exit status: 0 when all is well, 1 when a case failed or a gate tripped, 2 for bad input.

Examples:
  weir run stream --quick
  weir run stream --device gpu --set "layout=buffer,image2d" --set "width=1,2,4"
  weir report latest -o report.html`;

export function createProgram(): Command {
  const program = new Command('weir')
    .description('Run kernel variants on your GPUs and CPUs, prove each correct, and time it honestly.')
    .version(weirVersion)
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'weir:')) })
    .showHelpAfterError('Add --help for usage.')
    .addHelpText('after', FOOTER);
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
