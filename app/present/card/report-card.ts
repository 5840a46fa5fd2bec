import { summariseWarnings } from '../../analysis/findings/warnings.ts';
import { deviceLabel, platformLabel, type Device } from '../../model/devices/device.ts';
import { formatBytes, plural } from '../../model/format.ts';
import { isFailure } from '../../model/results/result.ts';
import { wasCutShort, type Run } from '../../model/results/run.ts';
import { listOf } from '../../model/wording.ts';
import { isSurvey } from '../../model/workloads/survey.ts';
import { contentionCautions } from '../findings.ts';
import { section, warnings, type Section } from '../section.ts';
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

function cautionsOf({ results, state }: Run): string[] {
  const cautions: string[] = [];
  const failed = results.filter(({ status }) => isFailure(status));
  if (failed.length > 0) {
    const workloads = listOf([...new Set(failed.map(({ workload }) => workload))]);
    cautions.push(`${plural(failed.length, 'case')} of ${workloads} failed and got no time.`);
  }
  for (const [workload, own] of Map.groupBy(results, (result) => result.workload)) {
    cautions.push(...summariseWarnings(own, `${workload} case`));
  }
  cautions.push(...contentionCautions(results));
  if (wasCutShort({ state })) cautions.push(`The survey was ${state}, so answers may be missing.`);
  return cautions;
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
    cautions: cautionsOf(run),
  };
}

/** One for each device of a survey, and none for any other run. */
export function reportCardsOf(run: Run): ReportCard[] {
  return isSurvey(run) ? run.devices.map((device) => cardOf(run, device)) : [];
}

export function reportCardSections(run: Run): Section[] {
  return reportCardsOf(run).map(({ name, kind, about, tally, hasFailures, figures, answers, cautions }) => {
    const tiles = figures.map(({ uncertainty, workload, ...figure }) => ({
      ...figure,
      aside: uncertainty,
      opens: workload,
    }));
    return section(
      `Report card: ${name}`,
      [warnings(cautions), { kind: 'tiles', look: 'grid', tiles }, { kind: 'answers', answers }],
      {
        caption: about,
        device: kind,
        badge: { text: tally, tone: hasFailures ? 'bad' : undefined },
      },
    );
  });
}
