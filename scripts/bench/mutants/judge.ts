// Runs originals and mutants, and keeps two things apart: what a mutant does to the output, and what Weir says of it.
import { formatParams } from '../../../app/model/format.ts';
import { isFailure, type Result } from '../../../app/model/results/result.ts';
import type { PlannedCase } from '../../../app/workbench/schedule/planning.ts';
import { distancesOf, effectOf, type Distance, type Effect } from './distance.ts';
import type { Mutant, Program } from './draw.ts';
import { applyEdit } from './mutators.ts';
import { Observer, type Observation } from './observer.ts';
import type { Subject } from './subjects.ts';
import { runTrial } from './trial.ts';

/** A mutant that is only slow, on a busy machine, must not seem to hang. */
const LEAST_TIMEOUT_SECONDS = 8;
const TIMEOUT_IN_ORIGINALS = 3;

export interface Original extends Program {
  subject: Subject;
  planned: PlannedCase;
  result: Result;
  /** Null where Weir gave it no time, and then it has no mutants. */
  observation: Observation | null;
  noise: Distance[];
}

export interface Outcome {
  mutant: Mutant<Original>;
  effect: Effect | Exclude<Observation['end'], 'finished'>;
  distances: Distance[];
  /** Weir is not asked about a mutant that does not build or that changes nothing. */
  result?: Result;
  verdict?: 'refused' | 'warned' | 'passed';
}

/** Those about the kernel, not the card. */
export function warningsOf({ warnings = [], timingWarnings = [] }: Result): string[] {
  return warnings.filter((warning) => !timingWarnings.includes(warning));
}

export class Judge {
  private readonly scratch: string;
  private readonly observer: Observer;

  constructor(scratch: string) {
    this.scratch = scratch;
    this.observer = new Observer(scratch);
  }

  async runOriginal(subject: Subject, planned: PlannedCase): Promise<Original> {
    const { result, evidence } = await runTrial(planned, this.scratch);
    const original: Original = {
      subject,
      planned,
      result,
      source: evidence.source ?? '',
      options: result.buildOptions,
      kernels: result.launches.map(({ kernel }) => kernel),
      device: planned.target.device,
      observation: null,
      noise: [],
    };
    if (result.status !== 'ok') return original;
    const observe = async (changes: PlannedCase['params']): Promise<Observation> => {
      const params = { ...planned.params, ...changes };
      const observation = await this.observer.observe({ ...planned, params });
      if (observation.end === 'finished') return observation;
      throw new Error(`A plain launch of ${subject.name}, ${formatParams(params)}, ended so: ${observation.end}.`);
    };
    original.observation = await observe({});
    for (const changes of subject.repeats)
      original.noise.push(...distancesOf(original.observation.outputs, (await observe(changes)).outputs));
    return original;
  }

  async runMutant(mutant: Mutant<Original>): Promise<Outcome> {
    const { planned, observation: usual, noise } = mutant.of;
    if (!usual) throw new Error('The original was not observed.');
    const source = applyEdit(mutant.of.source, mutant.mutation);
    // The original's plain launch found its program in the driver's cache.
    const usualSeconds = usual.seconds + (mutant.of.result.buildSeconds ?? 0);
    const timeoutSeconds = Math.ceil(Math.max(LEAST_TIMEOUT_SECONDS, TIMEOUT_IN_ORIGINALS * usualSeconds));
    const { end, outputs } = await this.observer.observe(planned, { source, timeoutSeconds });
    const distances = end === 'finished' ? distancesOf(usual.outputs, outputs) : [];
    const effect = end === 'finished' ? effectOf(distances, noise) : end;
    if (effect === 'not built' || effect === 'same') return { mutant, effect, distances };

    // One that is known to end gets Weir's usual timeout, so that a busy machine cannot refuse it.
    const { result } = await runTrial(planned, this.scratch, { source, ...(end === 'hung' && { timeoutSeconds }) });
    const isWarned = warningsOf(result).length > warningsOf(mutant.of.result).length;
    const verdict = isFailure(result.status) ? 'refused' : isWarned ? 'warned' : 'passed';
    return { mutant, effect, distances, result, verdict };
  }

  stop(): Promise<void> {
    return this.observer.stop();
  }
}
