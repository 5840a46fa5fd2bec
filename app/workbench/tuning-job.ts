import { beginCase, saveRaces, saveTrial } from '../history/tuning.ts';
import { markStarted } from '../history/write.ts';
import { formatParams } from '../model/format.ts';
import type { Progress, Run } from '../model/run.ts';
import { belongsTo, searchedAxes, titleOf } from '../analysis/tuning-outcome.ts';
import { tuningPolicies } from './policy.ts';
import type { Work } from './queue.ts';
import { Race, type RaceHost } from './race.ts';
import type { TuningPlan } from './tuning-plan.ts';
import { Visitor } from './visitor.ts';

/** About how much of a race its search takes. */
const SEARCH_SHARE = 0.9;

/** Holds a tuning's races one after another, going on from whatever `run` already has. */
export function tuningWork({ races: planned, settings }: TuningPlan, run: Run): Work {
  return async ({ db, key, signal, emit }) => {
    const { id: runId, request, races: records = [] } = run;
    const policies = tuningPolicies(request.quick);
    const axes = searchedAxes(run);
    let { caseCount } = run;
    let race: Race;
    let raceNumber = 0;
    let fraction = 0;

    const progressOf = (current: string, round: number): Progress => {
      const { tried, caseLimit, bestSeconds, record } = race;
      const searched = Math.min(
        1,
        Math.max(tried / caseLimit, record.spentSeconds / (settings.maxSeconds ?? Infinity)),
      );
      const inFinal = (1 - SEARCH_SHARE) * ((round - 1) / policies.final.maxRounds);
      const share = round === 0 ? SEARCH_SHARE * searched : SEARCH_SHARE + inFinal;
      fraction = Math.max(fraction, (raceNumber + share) / records.length);
      const tuning = { race: titleOf(run, record), tried, bestSeconds: bestSeconds < Infinity ? bestSeconds : null };
      return { phase: round === 0 ? 'checking' : 'sampling', round, current, fraction, tuning };
    };
    const host: RaceHost = {
      settings,
      policies,
      signal,
      visitor: new Visitor(request, signal),
      newIndex: () => caseCount++,
      starting({ result }, round) {
        if (round === 0) beginCase(db, key, result, records);
        else markStarted(db, key, result.index);
        emit({ type: 'progress', runId, progress: progressOf(formatParams(result.params, axes), round) });
      },
      measured({ result, evidence }) {
        saveTrial(db, key, result, evidence, records);
        emit({ type: 'result', runId, result: structuredClone(result) });
      },
      saveRecord: () => saveRaces(db, key, records),
    };

    try {
      for (; raceNumber < records.length && !signal.aborted; raceNumber++) {
        const record = records[raceNumber];
        const earlier = run.results.filter((result) => belongsTo(record, result));
        race = new Race(planned[raceNumber], record, earlier, host);
        await race.run();
      }
    } finally {
      await host.visitor.stop();
    }
    return records.every(({ isDecided }) => isDecided);
  };
}
