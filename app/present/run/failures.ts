// Cases that got no time, by their reason.
import { withoutRepeats } from '../../model/devices/compiler.ts';
import { deviceLabel } from '../../model/devices/device.ts';
import { formatParams, plural } from '../../model/format.ts';
import { isFailure, type Result, type Status } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { firstFew } from '../../model/wording.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import { code, message, section, sectionIfAny, text, type Section } from '../section.ts';
import type { WorkloadView } from './view.ts';

const MAX_NAMED_CASES = 6;
const MAX_TUNING_REASONS = 6;

/** Real failures come before cases that were unsupported or cancelled. */
export function failureGroups<Each extends Result>(run: Run, results: Each[]): Each[][] {
  // A search can fail hundreds of times for one reason, with other numbers in each message.
  const reasonOf = ({ message }: Result): unknown =>
    run.races ? message?.split('\n')[0].replace(/-?\d[\w.,+-]*/g, '') : message;
  const untimed = results.filter(({ status }) => status !== 'ok');
  const groups = Map.groupBy(untimed, (result) => JSON.stringify([result.status, result.device.id, reasonOf(result)]));
  const rank = ([{ status }]: Result[]): number => Number(isFailure(status));
  return [...groups.values()].sort((a, b) => rank(b) - rank(a) || b.length - a.length);
}

function entryOf(view: WorkloadView, group: WorkloadView['results']): Section {
  const { run, workload, form } = view;
  // Logs name temporary files, so they differ even where the fault is the same: the first one stands for all.
  const [{ status, device, message: reason, evidence }] = group;
  const axes = varyingIds(workload, view.results);
  const cases = group.map(
    ({ index, params }) => `#${index + 1} ${formatParams(params, axes) || formatParams(params) || workload.id}`,
  );
  const log = form === 'full' && isFailure(status) ? withoutRepeats(evidence?.buildLog.trim() ?? '') : '';
  return section(
    `${status}: ${plural(group.length, 'case')} of ${workload.id} on ${deviceLabel(device, run.devices)}`,
    [
      !log.includes(reason ?? '') && message(reason),
      { kind: 'list', items: firstFew(cases, MAX_NAMED_CASES) },
      code('build log', log),
    ],
    { tone: isFailure(status) ? 'bad' : 'muted' },
  );
}

function untimedSections(title: string, view: WorkloadView, isWanted: (status: Status) => boolean): Section[] {
  const { run, results, form } = view;
  // There the table has a row for each, with its reason.
  if (form === 'interactive') return [];
  const groups = failureGroups(
    run,
    results.filter(({ status }) => isWanted(status)),
  );
  const told = run.races && form === 'brief' ? groups.slice(0, MAX_TUNING_REASONS) : groups;
  const rest = groups.slice(told.length).flat().length;
  return sectionIfAny(title, [
    told.length > 0 && { kind: 'entries', noun: 'reason', entries: told.map((group) => entryOf(view, group)) },
    rest > 0 && text(`${plural(rest, 'more case')} had other reasons.`),
  ]);
}

export const failureSections = (view: WorkloadView): Section[] => untimedSections('Failures', view, isFailure);

export const notRunSections = (view: WorkloadView): Section[] =>
  untimedSections('Not run', view, (status) => !isFailure(status));
