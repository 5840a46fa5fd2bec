// Writes the experiment of each recorded kernel, or says why it has none.
import { join } from 'node:path';
import { firstCase } from '../../experiment/check/small-case.ts';
import type { CapturedKernel } from '../../model/capture.ts';
import { messageOf } from '../../model/errors.ts';
import { cached } from '../../model/lists.ts';
import { loadExperiment } from '../../workbench/experiments.ts';
import type { RecordedKernel, Snapshot } from '../record/recording.ts';
import { Refusal } from '../refusal.ts';
import type { Build } from '../source/build.ts';
import { programOf, type Program } from '../source/program.ts';
import type { Trials } from '../trials.ts';
import { yamlOf } from './document.ts';
import { draftExperiment } from './draft.ts';
import type { CaptureFolder, KernelFolder } from './folder.ts';
import { disturbStaleOutputs } from './stale.ts';

export interface Origin {
  /** The program's name. Its arguments stay out of the files, since they may hold secrets. */
  program: string;
  launch: number;
  /** Some of what it reported did not arrive. */
  hasLostMessages: boolean;
}

const MAX_ID_LENGTH = 80;
/** A parsed source is large, and the kernels of one build mostly come together. */
const KEPT_PROGRAMS = 4;

export class ExperimentWriter {
  private readonly programs = new Map<Build, Program>();
  private readonly folder: CaptureFolder;
  private readonly origin: Origin;
  private readonly trials: Trials;

  constructor(folder: CaptureFolder, origin: Origin, trials: Trials) {
    this.folder = folder;
    this.origin = origin;
    this.trials = trials;
  }

  async write(kernel: RecordedKernel, launches: number): Promise<Pick<CapturedKernel, 'file' | 'reason' | 'notes'>> {
    if (!kernel.isWanted || !kernel.snapshot?.isComplete) return { file: null, reason: this.whyNot(kernel, launches) };
    const folder = this.folder.add(kernel.name);
    try {
      return await this.writeInto(folder, kernel, kernel.snapshot, launches);
    } catch (error) {
      folder.discard();
      if (error instanceof Refusal) return { file: null, reason: error.message };
      // Whatever the cause, the program may have run for hours, and its other kernels must not be lost.
      return { file: null, reason: `It makes no valid experiment. ${messageOf(error)}` };
    }
  }

  private whyNot({ isWanted, refusal }: RecordedKernel, launches: number): string {
    const { launch, hasLostMessages } = this.origin;
    if (!isWanted) return 'It was not among the chosen kernels.';
    if (refusal) return refusal;
    if (launches < launch) return `It has no launch ${launch}: the program made ${launches}.`;
    return hasLostMessages
      ? `Launch ${launch} of it did not reach Weir whole. A warning says why.`
      : `The program ended before launch ${launch} of it did.`;
  }

  private async writeInto(folder: KernelFolder, { name, build }: RecordedKernel, snapshot: Snapshot, launches: number) {
    const [{ launch }, { origin }] = [snapshot, this];
    const program = cached(this.programs, build, () => programOf(build, launch), KEPT_PROGRAMS);
    const draft = draftExperiment({ name, program, snapshot }, folder);
    draft.heading = ["The data files beside this one hold the program's own data. Mind that before you share them."];
    draft.spec = {
      name: `${origin.program.slice(0, 20)}-${folder.name}`.slice(0, MAX_ID_LENGTH),
      description: `Launch ${origin.launch} of ${launches} in ${origin.program}, on ${launch.device.trim()}.`,
      ...draft.spec,
    };
    await disturbStaleOutputs(draft, folder, this.trials.on(launch.device), this.trials.signal);
    const file = `${folder.name}.yaml`;
    const experiment = loadExperiment(folder.write(file, yamlOf(draft)));
    experiment.validate(firstCase(experiment));
    return { file: join(folder.name, file), ...(draft.notes.length > 0 && { notes: draft.notes }) };
  }
}
