import { summariseWarnings } from '../../analysis/findings/warnings.ts';
import { deviceLabel, platformLabel, type Device } from '../../model/devices/device.ts';
import { formatBytes, plural } from '../../model/format.ts';
import { isFailure } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { plainTable } from '../../model/table.ts';
import { listOf } from '../../model/wording.ts';
import { isSurvey } from '../../model/workloads/survey.ts';
import { disturbancesOf } from '../answers/checks.ts';
import { section, sectionIfAny, table, warnings, type Form, type Section, type Tile } from '../section.ts';
import { tallyOf } from '../tally.ts';
import { cardAnswers, type CardAnswer } from './answers.ts';
import { cardFigures, type CardFigure } from './figures.ts';

/** What a survey found on one device. */
export interface ReportCard {
  name: string;
  kind: Device['kind'];
  /** Its platform, driver and size. */
  about: string;
  tally: string;
  hasFailures: boolean;
  figures: CardFigure[];
  answers: CardAnswer[];
  cautions: string[];
}

function failuresIn({ results }: Run): string[] {
  const failed = results.filter(({ status }) => isFailure(status));
  const workloads = listOf([...new Set(failed.map(({ workload }) => workload))]);
  return failed.length > 0 ? [`${plural(failed.length, 'case')} of ${workloads} failed and got no time.`] : [];
}

function cardOf(whole: Run, device: Device): ReportCard {
  const results = whole.results.filter((result) => result.device.id === device.id);
  // Every device gets the same cases.
  const run = { ...whole, devices: [device], results, caseCount: Math.round(whole.caseCount / whole.devices.length) };
  const { driver, computeUnits, memoryBytes } = device;
  return {
    name: deviceLabel(device, whole.devices),
    kind: device.kind,
    about: [
      platformLabel(device),
      `driver ${driver}`,
      plural(computeUnits, 'compute unit'),
      formatBytes(memoryBytes),
    ].join(' · '),
    tally: tallyOf(run),
    hasFailures: results.some(({ status }) => isFailure(status)),
    figures: cardFigures(run),
    answers: cardAnswers(run),
    cautions: [
      ...failuresIn(run),
      // The card has no table of cases, so a warning names its workload.
      ...[...Map.groupBy(results, ({ workload }) => workload)].flatMap(([id, own]) =>
        summariseWarnings(own, `${id} case`),
      ),
      // Nothing is said of the cache: some of the survey's cases are meant to fit in it, and its figure for memory is not.
      ...disturbancesOf(run, results),
    ],
  };
}

/** One for each device of a survey, and none for any other run. */
export function reportCardsOf(run: Run): ReportCard[] {
  return isSurvey(run) ? run.devices.map((device) => cardOf(run, device)) : [];
}

function tileSections(title: string, tiles: Tile[]): Section[] {
  return sectionIfAny(title, [tiles.length > 0 && { kind: 'tiles', look: 'grid', tiles }]);
}

/** What holds in one real program may not hold in general, so its figures name it: `, in Condensate`. */
function placeOf({ workloads }: Run, workloadId: string): string {
  const program = workloads.find(({ id, topic }) => id === workloadId && !topic);
  return program ? `, in ${program.title.split(',')[0]}` : '';
}

export function reportCardSections(run: Run, form: Form): Section[] {
  return reportCardsOf(run).map(({ name, kind, about, tally, hasFailures, figures, answers, cautions }) => {
    const speeds = figures.map(({ uncertainty, workload, ...figure }) => ({
      ...figure,
      aside: uncertainty,
      opens: workload,
    }));
    const choices = answers.flatMap(({ workload, figures: own }) =>
      own.map((figure) => ({ ...figure, detail: figure.detail + placeOf(run, workload), opens: workload })),
    );
    const words = plainTable(
      ['Question', 'Answer'],
      answers.map(({ question, text }) => [question, text]),
    );
    return section(
      `Report card: ${name}`,
      [
        warnings(cautions),
        ...tileSections('Top speeds', speeds),
        ...tileSections('What makes a difference', choices),
        form !== 'brief' && section('The answers in words', [table('Answers', words)], { style: 'bulky' }),
      ],
      { caption: about, device: kind, badge: { text: tally, tone: hasFailures ? 'bad' : undefined }, isAnswer: true },
    );
  });
}
