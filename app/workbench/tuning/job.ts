import { formatCost } from '../../analysis/ranking/objective.ts';
import { belongsTo, searchedAxes, titleOf } from '../../analysis/ranking/tuning-outcome.ts';
import { beginCase, saveSearches, saveTrial } from '../../history/tuning.ts';
import { markStarted } from '../../history/write.ts';
import { formatParams } from '../../model/format.ts';
import { sum } from '../../model/lists.ts';
import type { Progress, Run } from '../../model/results/run.ts';
import { withBuilds } from '../schedule/build-ahead.ts';
import { tuningPolicies } from '../schedule/policy.ts';
import type { Work } from '../schedule/queue.ts';
import { RoundRunner } from '../schedule/round-runner.ts';
import type { TuningPlan } from './plan.ts';
import { TuningSearch } from './tuning-search.ts';

/** About how much of the time goes by before the final. */
const SEARCH_SHARE = 0.9;

/** Runs a tuning's searches, one after another on each machine, going on from whatever `run` already has. */
export function tuningWork({ races: planned, settings }: TuningPlan, run: Run): Work {
  return async (job, turns) => {
    const { db, key, signal, emit } = job;
    const { id: runId, request, races: records = [] } = run;
    const policies = tuningPolicies(request.quick);
    const axes = searchedAxes(run);
    const shares = records.map(({ isDecided }) => Number(isDecided));
    let { caseCount } = run;

    const progressOf = (search: TuningSearch, number: number, current: string, round: number): Progress => {
      const { tried, caseLimit, best, record } = search;
      const searched = Math.min(
        1,
        Math.max(tried / caseLimit, record.spentSeconds / (settings.maxSeconds ?? Infinity)),
      );
      const inFinal = (1 - SEARCH_SHARE) * ((round - 1) / policies.final.maxRounds);
      shares[number] = round === 0 ? SEARCH_SHARE * searched : SEARCH_SHARE + inFinal;
      const fraction = sum(shares) / records.length;
      const tuning = {
        race: titleOf(run, record),
        tried,
        best: best && formatCost(best, settings.objective),
      };
      const { host } = planned[number].target.device;
      return { phase: round === 0 ? 'checking' : 'sampling', round, current, fraction, host, tuning };
    };

    async function hold(number: number, runner: RoundRunner): Promise<void> {
      const record = records[number];
      const earlier = run.results.filter((result) => belongsTo(record, result));
      const search: TuningSearch = new TuningSearch(planned[number], record, earlier, {
        settings,
        policies,
        signal,
        runner,
        newIndex: () => caseCount++,
        starting({ result }, round) {
          if (round === 0) beginCase(db, key, result, records);
          else markStarted(db, key, result);
          emit({
            type: 'progress',
            runId,
            progress: progressOf(search, number, formatParams(result.params, axes), round),
          });
        },
        building({ result }, programs) {
          const current = withBuilds(formatParams(result.params, axes), programs);
          emit({ type: 'progress', runId, progress: progressOf(search, number, current, 0) });
        },
        measured({ result, evidence }) {
          saveTrial(db, key, result, evidence, records);
          emit({ type: 'result', runId, result: structuredClone(result) });
        },
        saveRecord: () => saveSearches(db, key, records),
      });
      await search.run();
      shares[number] = 1;
    }

    await turns.share(
      job,
      [...records.keys()].filter((number) => !records[number].isDecided),
      (number) => planned[number].target,
      async (numbers, launcher) => {
        const runner = new RoundRunner(request, signal, launcher);
        try {
          for (const number of numbers) if (!signal.aborted) await hold(number, runner);
        } finally {
          await runner.stop();
        }
      },
    );
    return records.every(({ isDecided }) => isDecided);
  };
}
