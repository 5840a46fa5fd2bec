// What an explanation puts on the lines of one file.
import { causesOf } from '../../../../app/present/explanation/answer.ts';
import { tintsOf } from '../../../../app/present/explanation/source.ts';
import type { Why } from '../../../state/editor/why.svelte.ts';
import type { Mark } from './problems.ts';
import type { LineLook } from './tints.ts';

/** After an edit the lines keep a grey tint, and lose the figures that may no longer hold. */
export function lineLooksOf(why: Why, path: string): LineLook[] {
  const { explanation, access } = why.explainer;
  if (!explanation) return [];
  const tints = why.placesIn(path, tintsOf(explanation));
  if (why.isStale) return tints.map(({ line, tint }) => ({ line, look: `tint-${tint} stale` }));
  const drawn = explanation.accesses.filter((_, index) => index === access);
  return [
    ...tints.map(({ line, tint, share }) => ({ line, look: `tint-${tint}`, share })),
    ...why.placesIn(path, drawn).map(({ line }) => ({ line, look: 'drawn' })),
  ];
}

export function causeMarksOf(why: Why, path: string): Mark[] {
  const { explanation } = why.explainer;
  if (!explanation) return [];
  const when = why.isStale ? ', before the edit' : '';
  return why
    .placesIn(path, causesOf(explanation))
    .map(({ line, name, remedy }) => ({ severity: 'hint', line, message: `${name}${when}. ${remedy}` }));
}
