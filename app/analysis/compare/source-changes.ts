// How the experiment file and the kernels differ between the two sides of a pairing.
import { isExperimentPath } from '../../model/experiments/experiment.ts';
import { originsOf } from '../../model/line-map.ts';
import { distinctBy } from '../../model/lists.ts';
import type { CompareRequest, SourceChanges } from '../../model/results/comparison.ts';
import { fileOf } from '../../model/results/run.ts';
import type { Pair } from './differences.ts';
import { diffOf, listingOf, listingsIn, type Listing } from './line-diff.ts';
import type { Case } from './matching.ts';
import type { Matchup } from './matchups.ts';

export type SourceLookup = (hash: string) => string | null;

/** Generated kernels differ from case to case, and diffing hundreds of them would stall the window. */
const MAX_DIFFED_SOURCES = 24;

type FilePair = [before: Listing | undefined, after: Listing | undefined];

/** By name. Those left over are taken to have been renamed, as far as both sides have any. */
function pairedFiles(before: Listing[], after: Listing[]): FilePair[] {
  const namesake = ({ name }: Listing, among: Listing[]): Listing | undefined =>
    among.find((each) => each.name === name);
  const gone = before.filter((file) => !namesake(file, after));
  const kept = after.map((file): FilePair => [namesake(file, before) ?? gone.shift(), file]);
  return [...kept, ...gone.map((file): FilePair => [file, undefined])];
}

/** The files of the case's experiment as they were written. Null for a built-in workload and for an older run. */
function keptFilesOf({ run, result }: Case, sourceOf: SourceLookup): Listing[] | null {
  const files = run.workloads.find(({ id }) => id === result.workload)?.files;
  return files?.map(({ name, hash }) => listingOf(name, sourceOf(hash) ?? '')) ?? null;
}

/** One case for each run and workload of the candidate, with one from each baseline run of that workload. */
function subjectsOf({ baseline, candidate }: Matchup): Pair[] {
  const [before, after] = [baseline, candidate].map(({ cases }) =>
    distinctBy(cases, ({ run, result }) => `${run.id} ${result.workload}`),
  );
  return after.flatMap((own) =>
    before.filter(({ result }) => result.workload === own.result.workload).map((other): Pair => [other, own]),
  );
}

const subjectKey = ([first, second]: Pair): string => `${first.run.id} ${second.run.id} ${second.result.workload}`;
const hashesOf = (pair: Pair): (string | null)[] => pair.map(({ result }) => result.sourceHash);
const isExperiment = ({ name }: Listing): boolean => isExperimentPath(name);

/**
 * The user's files are compared as written, even where no case has a partner. What was compiled stands in where
 * they were not kept, or do not explain the difference.
 */
export function sourceChangesOf(
  by: CompareRequest['by'],
  matchup: Matchup,
  pairs: Pair[],
  sourceOf: SourceLookup,
): SourceChanges {
  const changed = pairs.filter((pair) => !hashesOf(pair).includes(null) && new Set(hashesOf(pair)).size > 1);
  const changedOf = Map.groupBy(changed, subjectKey);
  const changes: SourceChanges = {
    sourceDiffs: [],
    undiffedCaseCount: changed.length,
    experimentDiffs: [],
    largeChanges: [],
    runsWithoutFiles: [],
  };

  /** Gives the diff of what can be shown, and notes what cannot. */
  const diffFiles = (
    pair: Pair,
    files: FilePair[],
    isKept: boolean,
    isGenerated = false,
  ): { diff: string; isWhole: boolean } => {
    const diffs = files.map((both) => diffOf(...both));
    diffs.forEach((lineCount, at) => {
      if (typeof lineCount === 'string') return;
      const [baseline, candidate] = pair.map(({ run, result }, side) => {
        const name = files[at][side]?.name;
        return name === undefined ? null : { runId: run.id, index: result.index, ...(isKept && { file: name }) };
      });
      const name = files[at].findLast(Boolean)?.name ?? '';
      if (!changes.largeChanges.some((known) => known.name === name))
        changes.largeChanges.push({ name, lineCount, isGenerated, baseline, candidate });
    });
    const shown = diffs.filter((diff) => typeof diff === 'string');
    return { diff: shown.join(''), isWhole: shown.length === diffs.length };
  };

  const addKernels = (found: ReturnType<typeof diffFiles>, caseCount: number, isGenerated = false): void => {
    if (found.diff || found.isWhole) changes.undiffedCaseCount -= caseCount;
    if (!found.diff) return;
    // One edit shows up in every variant's source, at other line numbers and among other lines.
    const editOf = (diff: string): string => String(diff.match(/^[+-].*/gm));
    const known = changes.sourceDiffs.find(({ diff }) => editOf(diff) === editOf(found.diff));
    if (known) known.caseCount += caseCount;
    else changes.sourceDiffs.push({ diff: found.diff, caseCount, isGenerated });
  };

  const unexplained: { cases: Pair[]; mayBeEdit: boolean }[] = [];
  for (const subject of subjectsOf(matchup)) {
    const own = changedOf.get(subjectKey(subject)) ?? [];
    const areTwoRuns = subject[0].run.id !== subject[1].run.id;
    const [before, after] = subject.map((each) => (areTwoRuns ? keptFilesOf(each, sourceOf) : null));
    if (before && after) {
      const experiments = pairedFiles(before.filter(isExperiment), after.filter(isExperiment));
      const { diff } = diffFiles(subject, experiments, true);
      if (diff) changes.experimentDiffs.push(diff);
      const [old, now] = [before, after].map((files) => files.filter((file) => !isExperiment(file)));
      // A header that one run alone has read may only be that of a case which the other lacks.
      const kernels = pairedFiles(old, now).filter(([a, b]) => own.length > 0 || a?.name === b?.name);
      const found = diffFiles(subject, kernels, true);
      if (found.diff || !found.isWhole) {
        addKernels(found, own.length);
        continue;
      }
    } else if (areTwoRuns) {
      const lacking = subject.filter(
        ({ run, result }, side) => ![before, after][side] && isExperimentPath(fileOf(run, result.workload) ?? ''),
      );
      changes.runsWithoutFiles = [...new Set([...changes.runsWithoutFiles, ...lacking.map(({ run }) => run.id)])];
    }
    for (const cases of Map.groupBy(own, (pair) => String(hashesOf(pair))).values())
      unexplained.push({ cases, mayBeEdit: by === 'run' && !(before && after) });
  }

  const commonestFirst = unexplained.sort((a, b) => b.cases.length - a.cases.length);
  for (const { cases, mayBeEdit } of commonestFirst.slice(0, MAX_DIFFED_SOURCES)) {
    const [before, after] = hashesOf(cases[0]).map((hash) => sourceOf(hash ?? ''));
    if (before === null || after === null) continue;
    const [{ run, result }] = cases[0];
    // Brook's output names no file of the user's.
    const isUsers = fileOf(run, result.workload) !== undefined && originsOf(before).some(Boolean);
    const isGenerated = !isUsers && !mayBeEdit;
    const files = pairedFiles(listingsIn(before), listingsIn(after));
    addKernels(diffFiles(cases[0], files, false, isGenerated), cases.length, isGenerated);
  }
  return changes;
}
