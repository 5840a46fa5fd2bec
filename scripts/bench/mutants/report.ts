import { print, printTable } from '../../../app/cli/output.ts';
import { formatParams } from '../../../app/model/format.ts';
import { isFailure, type Result } from '../../../app/model/results/result.ts';
import type { Figure } from '../suite.ts';
import type { Distance } from './distance.ts';
import { linesOf, placeOf } from './draw.ts';
import { warningsOf, type Original, type Outcome } from './judge.ts';
import { KINDS } from './mutators.ts';

const TARGET_SHARE = 0.99;

const isChanged = ({ effect }: Outcome): boolean => effect === 'changed' || effect === 'crashed' || effect === 'hung';
const isSlight = ({ effect }: Outcome): boolean => effect === 'rounding' || effect === 'noise';
const isRefused = ({ verdict }: Outcome): boolean => verdict === 'refused';

const COLUMNS: Record<string, (outcome: Outcome) => boolean> = {
  Made: () => true,
  'Not built': ({ effect }) => effect === 'not built',
  Unchanged: ({ effect }) => effect === 'same',
  Rounding: ({ effect }) => effect === 'rounding',
  Noise: ({ effect }) => effect === 'noise',
  Changed: isChanged,
  Refused: (outcome) => isChanged(outcome) && isRefused(outcome),
  'Only warned': (outcome) => isChanged(outcome) && outcome.verdict === 'warned',
  Survived: (outcome) => isChanged(outcome) && outcome.verdict === 'passed',
};

function printCounts(title: string, groups: [string, Outcome[]][]): void {
  print();
  printTable({
    columns: [{ title }, ...Object.keys(COLUMNS).map((title) => ({ title, isNumeric: true }))],
    rows: groups.map(([name, own]) => ({
      cells: [name, ...Object.values(COLUMNS).map((holds) => own.filter(holds).length)].map((text) => ({
        text: String(text),
      })),
    })),
  });
}

const caseName = ({ params, device }: Result): string => `${formatParams(params)} on ${device.id}`;

function moveOf({ name, count, length, largest, rms }: Distance): string {
  return `${name}: ${count} of ${length} values, by at most ${largest.toPrecision(2)} of their size (RMS ${rms.toPrecision(2)})`;
}

function printMutants(title: string, outcomes: Outcome[]): void {
  if (outcomes.length > 0) print(`\n${title}`, 'strong');
  for (const { mutant, result, distances, effect } of outcomes) {
    const [before, after] = linesOf(mutant);
    print(`${mutant.of.subject.name}, ${placeOf(mutant)}, ${mutant.mutation.kind}: ${caseName(mutant.of.result)}`);
    const furthest = distances.toSorted((a, b) => a.rms - b.rms).at(-1);
    const lines = [`- ${before}`, `+ ${after}`, furthest ? moveOf(furthest) : `A plain launch ${effect}.`];
    for (const line of [...lines, ...(result ? warningsOf(result) : [])]) print(`    ${line}`);
  }
}

function alarmsOf({ subject, result }: Original): string[] {
  const alarm = isFailure(result.status) ? (result.message ?? result.status) : warningsOf(result).join(' ');
  return alarm && !subject.isWrongOnPurpose ? [`${subject.name}, ${caseName(result)}: ${alarm}`] : [];
}

function shareRefused(outcomes: Outcome[]): string {
  const refused = outcomes.filter(isRefused).length;
  const share = outcomes.length > 0 ? `, ${(Math.floor((1000 * refused) / outcomes.length) / 10).toFixed(1)} %` : '';
  return `${refused} of ${outcomes.length}${share}`;
}

/** Prints the counts, and each mutant that got past and each false alarm. Gives the figures. */
export function report(names: string[], originals: Original[], outcomes: Outcome[]): Figure[] {
  const ofSubject = Map.groupBy(outcomes, ({ mutant }) => mutant.of.subject.name);
  const ofKind = Map.groupBy(outcomes, ({ mutant }) => mutant.mutation.kind);
  printCounts('Subject', [
    ...names.map((name): [string, Outcome[]] => [name, ofSubject.get(name) ?? []]),
    ['All', outcomes],
  ]);
  printCounts(
    'Kind',
    KINDS.map((kind) => [kind, ofKind.get(kind) ?? []]),
  );
  printMutants('Survived', outcomes.filter(COLUMNS.Survived));
  printMutants('Only warned', outcomes.filter(COLUMNS['Only warned']));
  printMutants(
    'Passed, within rounding or noise',
    outcomes.filter((outcome) => isSlight(outcome) && !isRefused(outcome)),
  );
  const alarms = originals.flatMap(alarmsOf);
  if (alarms.length > 0) print('\nFalse alarms', 'strong');
  for (const alarm of alarms) print(alarm);

  const changed = outcomes.filter(isChanged);
  const refused = changed.filter(isRefused);
  const statuses = [...Map.groupBy(refused, ({ result }) => result?.status)];
  const ran = originals.filter(({ result }) => result.status !== 'unsupported');
  return [
    {
      what: 'Refused, of the mutants that change the output',
      measured: shareRefused(changed),
      target: `≥ ${100 * TARGET_SHARE} %`,
      isMet: changed.length > 0 && refused.length >= TARGET_SHARE * changed.length,
    },
    { what: '  as', measured: statuses.map(([status, own]) => `${own.length} ${status}`).join(', ') },
    {
      what: '  without those that crash or hang',
      measured: shareRefused(changed.filter(({ effect }) => effect === 'changed')),
    },
    {
      what: '  with those within rounding or noise',
      measured: shareRefused([...changed, ...outcomes.filter(isSlight)]),
    },
    {
      what: 'Original cases that failed or got a warning',
      measured: `${alarms.length} of ${ran.length}`,
      target: '0',
      isMet: alarms.length === 0,
    },
  ];
}
