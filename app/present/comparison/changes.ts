// What differs between the two sides of a comparison, apart from their speed.
import { printedWord } from '../../model/command-line.ts';
import { deviceLabel, type Device } from '../../model/devices/device.ts';
import { isExperimentPath } from '../../model/experiments/experiment.ts';
import { plural } from '../../model/format.ts';
import { hint } from '../../model/hint.ts';
import {
  SIDES,
  type LargeChange,
  type Pairing,
  type SideName,
  type TextPlace,
} from '../../model/results/comparison.ts';
import { plainTable } from '../../model/table.ts';
import { listOf } from '../../model/wording.ts';
import { code, sectionIfAny, table, text, type Block, type Maybe, type Section } from '../section.ts';
import { sideTitles } from './rows.ts';
import type { PairingView } from './view.ts';

export function differenceSections({ differences, titles, rows: pairs }: PairingView, devices: Device[]): Section[] {
  // The comparison keeps the driver's name for a device, which its JSON has always given.
  const labelOf = (side: SideName, given: string): string => {
    const device = pairs
      .map((pair) => pair[side].device)
      .find(({ name, id }) => [name, `${name} (${id})`].includes(given));
    return device ? deviceLabel(device, devices) : given;
  };
  const rows = differences.map((each) => [each.what, ...SIDES.map((side) => labelOf(side, each[side]))]);
  return sectionIfAny('What else differs', [table('Differences', plainTable(['What', ...sideTitles(titles)], rows))]);
}

function commandFor({ runId, index, file }: TextPlace): string {
  return `weir show ${runId} --case ${index + 1} ${file === undefined ? '--source' : `--file ${printedWord(file)}`}`;
}

function largeChangeBlocks({ name, lineCount, baseline, candidate }: LargeChange): Maybe<Block>[] {
  const places = [baseline, candidate].filter((place) => place !== null);
  const offer =
    places.length > 1
      ? "These print the baseline's and the candidate's"
      : `Only the ${baseline ? 'baseline' : 'candidate'} has it`;
  return [
    text(
      `The change to ${name} is too large to show: at least ${plural(lineCount, 'line')} added or removed.${hint(` ${offer}:`)}`,
    ),
    code('commands', hint(places.map(commandFor).join('\n')), 'options'),
  ];
}

/** What the user edited. A difference between two sources that Weir generated is no evidence, and is left out. */
export function sourceSections(pairing: Pairing): Section[] {
  const { sourceDiffs, undiffedCaseCount, experimentDiffs, largeChanges, runsWithoutFiles } = pairing;
  const edits = sourceDiffs.filter(({ isGenerated }) => !isGenerated);
  const large = largeChanges.filter(({ isGenerated }) => !isGenerated);
  const largeOf = (isExperiment: boolean): Maybe<Block>[] =>
    large.filter(({ name }) => isExperimentPath(name) === isExperiment).flatMap(largeChangeBlocks);
  const kernels = edits.map(({ diff, caseCount }, at) =>
    code(
      'source diff',
      diff,
      'diff',
      edits.length > 1 ? `Change ${at + 1}, in ${plural(caseCount, 'pair')}` : undefined,
    ),
  );
  const rest =
    edits.length > 0 &&
    undiffedCaseCount > 0 &&
    `Source changes in ${plural(undiffedCaseCount, 'more pair')} are not shown.`;
  const unkept =
    runsWithoutFiles.length > 0 &&
    `The experiment file was not kept with ${listOf(runsWithoutFiles.map((id) => `run ${id}`))}, from an older Weir, so a change to it would not show here.`;
  return [
    ...sectionIfAny(
      'The experiment file differs',
      [...experimentDiffs.map((diff) => code('experiment diff', diff, 'diff')), ...largeOf(true)],
      { style: 'folded' },
    ),
    ...sectionIfAny('The source differs', [...kernels, ...largeOf(false), text(rest, 'muted')], { style: 'folded' }),
    ...sectionIfAny('Experiment file', [text(unkept, 'muted')], { style: 'bare' }),
  ];
}
