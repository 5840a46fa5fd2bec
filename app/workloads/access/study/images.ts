import { judgeCases, type TimedCase } from '../../../analysis/compare/matching.ts';
import { caseName } from '../../../analysis/compare/names.ts';
import { fastest, groupsOf, having, judgePair } from '../../../analysis/compare/pairs.ts';
import { believed } from '../../../analysis/compare/tendency.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { isImageLayout } from '../../../model/workloads/layouts.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { shortList } from '../../../model/wording.ts';
import { contrast } from '../../../present/answers/contrast.ts';
import { gapOf } from '../../../present/answers/words.ts';

const MAX_NAMED = 5;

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

export function imageAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const contrasts = imageContrasts(workload, cases);
  if (contrasts.length === 0) return [];
  const [{ axes }] = groupsOf(
    workload,
    contrasts.map(({ image }) => image),
    ['pattern', 'layout', 'group'],
  );
  const judged = contrasts.map(({ buffer, tiled, image, entrants }) => ({
    name: caseName(workload, image.result.params, ['pattern', ...axes]),
    ...judgePair(buffer, image, entrants),
    tilesKeepUp: tiled && ['same', 'faster'].includes(judgeCases(image, tiled, null, entrants).verdict),
  }));
  const wins = believed(judged, 'faster').map((win) =>
    flagged(`${win.name} (${gapOf([win.speedup])} faster${win.tilesKeepUp ? ', as is a tiled buffer' : ''})`, win),
  );
  const overall = contrast(`an image${judged.length === 1 ? ` with the ${judged[0].name}` : ''}`, 'a buffer', judged);
  const where: Answer = { kind: 'effect', text: `an image wins with the ${shortList(wins, MAX_NAMED)}.` };
  return wins.length > 0 ? [...overall, where] : overall;
}
