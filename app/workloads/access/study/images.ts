import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { judgeCases } from '../../../analysis/compare/matching.ts';
import { fastest, groupsOf, having, kindOf } from '../../../analysis/findings/pairs.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { formatParams } from '../../../model/format.ts';
import type { Judgement } from '../../../model/results/comparison.ts';
import { formatRatio, listOf } from '../../../model/wording.ts';
import { isImageLayout } from '../../../model/workloads/layouts.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';

const MAX_NAMED = 5;

const VERBS: [Judgement['verdict'], string][] = [
  ['faster', 'beat buffers at'],
  ['same', 'tie with buffers at'],
  ['inconclusive', 'cannot be told from buffers at'],
  ['slower', 'lose to buffers at'],
];

/** The fastest cases of one problem. `buffer` is in rows, as most programs have it. */
interface ImageContrast {
  buffer: TimedCase;
  tiled: TimedCase | undefined;
  image: TimedCase;
  entrants: number;
}

export function imageContrasts(workload: WorkloadInfo, cases: TimedCase[]): ImageContrast[] {
  return groupsOf(workload, cases, ['layout', 'group']).flatMap(({ cases: own }) => {
    const image = fastest(own.filter(({ result }) => isImageLayout(String(result.params.layout))));
    const buffer = fastest(['buffer', 'buffer2d'].flatMap((layout) => having(own, { layout })));
    return buffer && image
      ? { buffer, image, tiled: fastest(having(own, { layout: 'tiled' })), entrants: own.length }
      : [];
  });
}

function shortList(names: string[]): string {
  return listOf(names.length > MAX_NAMED ? [...names.slice(0, MAX_NAMED), `${names.length - MAX_NAMED} more`] : names);
}

export function imageAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const contrasts = imageContrasts(workload, cases);
  if (contrasts.length === 0) return [];
  const images = contrasts.map(({ image }) => image);
  const [{ axes }] = groupsOf(workload, images, ['pattern', 'layout', 'group']);
  const judged = contrasts.map(({ buffer, tiled, image, entrants }) => ({
    name: flagged(
      `${image.result.params.pattern} ${formatParams(image.result.params, axes)}`.trim(),
      buffer.result,
      image.result,
    ),
    ...judgeCases(buffer, image, null, entrants),
    tilesKeepUp: tiled && ['same', 'faster'].includes(judgeCases(image, tiled, null, entrants).verdict),
  }));
  const clauses = VERBS.flatMap(([wanted, verb]) => {
    const hasRatio = wanted === 'faster' || wanted === 'slower';
    const names = judged
      .filter(({ verdict }) => verdict === wanted)
      .map(({ name, speedup }, at) => (hasRatio ? `${name} (${formatRatio(speedup)}${at ? '' : ' as fast'})` : name));
    return names.length > 0 ? `${verb} ${shortList(names)}` : [];
  });
  const neverWin = judged.length > 1 && judged.every(({ verdict }) => verdict === 'same' || verdict === 'slower');
  const matched = judged.flatMap(({ name, verdict, tilesKeepUp }) => (verdict === 'faster' && tilesKeepUp ? name : []));
  const tail = matched.length > 0 ? ` A tiled buffer does as well at ${shortList(matched)}.` : '';
  const reach = judged.length === 1 ? ' No other pattern was tried in an image.' : '';
  const subject = neverWin ? 'images win at none of these patterns: they' : 'images';
  return [{ kind: kindOf(judged), text: `${subject} ${clauses.join('; they ')}.${tail}${reach}` }];
}
