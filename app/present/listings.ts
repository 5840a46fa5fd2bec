import {
  apiNamesOf,
  sameHardwareDevices,
  timedOnSameHardware,
  type SameHardware,
} from '../analysis/compare/same-hardware.ts';
import { isCut, type CompilerReport } from '../model/devices/compiler.ts';
import { formatBytes } from '../model/format.ts';
import type { Table } from '../model/table.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import { isLive, type WorkloadView } from './run/view.ts';
import { blocks, code, section, sectionIfAny, slot, table, type Block, type Form, type Section } from './section.ts';

const MAX_INSTRUCTION_ROWS = 12;

/** Moves and parameters cost nothing once the assembler is done. */
const INSTRUCTION = /^\s+(?:@!?%\w+\s+)?(?!mov\.|ld\.param|cvta\.|ret\b)([a-z][\w.:]*)[\s;]/gm;

const CAPTION =
  'Instructions are counted as they stand in the PTX, not as they run. Those that differ most come first.';

function instructionCounts({ listing }: CompilerReport): Map<string, number> {
  const names = Array.from(listing?.text.matchAll(INSTRUCTION) ?? [], ([, name]) => name);
  return new Map([...Map.groupBy(names, (name) => name)].map(([name, { length }]) => [name, length]));
}

/** What two compilers made of one source: each kernel's resources, then the instructions whose counts differ. */
export function listingDifferences(reports: SameHardware<CompilerReport>, apis: string[]): Table {
  const row = (what: string, values: string[], startsGroup = false): Table['rows'][number] => ({
    startsGroup,
    cells: [{ text: what }, ...values.map((text) => ({ text }))],
  });
  const resources = reports[1].kernels.flatMap(({ name }) => {
    const kernels = reports.map((report) => report.kernels.find((kernel) => kernel.name === name));
    const spills = kernels.map((kernel) => kernel?.privateBytes ?? 0);
    return [
      row(
        `Registers of ${name}`,
        kernels.map((kernel) => String(kernel?.registers ?? 'not told')),
      ),
      ...(spills.some(Boolean) ? [row(`Private memory of ${name}`, spills.map(formatBytes))] : []),
    ];
  });
  const counts = reports.map(instructionCounts);
  const countsOf = (name: string): number[] => counts.map((each) => each.get(name) ?? 0);
  const gap = (name: string): number => Math.abs(countsOf(name)[0] - countsOf(name)[1]);
  const differing = [...new Set(counts.flatMap((each) => [...each.keys()]))]
    .filter(gap)
    .sort((a, b) => gap(b) - gap(a));
  const totals = counts.map((each) => String([...each.values()].reduce((sum, count) => sum + count, 0)));
  // A listing that was cut would count short.
  const areWhole = reports.every(({ listing }) => listing && !isCut(listing));
  const instructions = [
    row('All instructions', totals, true),
    ...differing.slice(0, MAX_INSTRUCTION_ROWS).map((name) => row(name, countsOf(name).map(String))),
  ];
  return {
    columns: [{ title: 'What' }, ...apis.map((title) => ({ title, isNumeric: true }))],
    rows: [...resources, ...(areWhole ? instructions : [])],
  };
}

/** What two compilers made of one case; nothing unless both gave a listing. */
export function listingBlocks([first, second]: (CompilerReport | undefined)[], apis: string[], form: Form): Block[] {
  if (!first?.listing || !second?.listing) return [];
  const columns = [first.listing, second.listing].map(({ language, text }, side) =>
    blocks(code(`${apis[side]}'s ${language}`, text, 'listing', apis[side])),
  );
  const style = form === 'interactive' ? 'bare' : 'bulky';
  return blocks(
    table('What the compilers made', listingDifferences([first, second], apis), { footnote: CAPTION }),
    section('Both listings', [{ kind: 'columns', columns }], { style }),
  );
}

/** For each card, both listings of the case in which its two APIs are farthest apart. */
export function listingSections(view: WorkloadView): Section[] {
  const { run, workload, results, form } = view;
  if (form === 'interactive') return isLive(view) ? [] : [slot('listings')];
  return sameHardwareDevices(run.races || isSurvey(run) || form === 'brief' ? [] : run.devices).flatMap((devices) => {
    const pair = timedOnSameHardware(run, workload, devices).at(0);
    if (!pair) return [];
    const reports = [pair.first, pair.second].map(
      (side) => results.find(({ index }) => index === side.index)?.evidence?.compiler,
    );
    return sectionIfAny('PTX side by side', listingBlocks(reports, apiNamesOf(devices), form), {
      caption: `For ${pair.name}.`,
      style: 'folded',
    });
  });
}
