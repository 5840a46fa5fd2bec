import { cudaKernels, openclKernels } from '../../c/kernels.ts';
import { attempt, spell } from '../../c/tokens.ts';
import { likelyUnit } from '../../c/unit.ts';
import type { Vocabulary } from '../../model/experiments/vocabulary.ts';
import { experimentJsonSchema } from './format.ts';

/** Reads the sources by themselves, since an experiment file that is being typed seldom loads. */
export function vocabularyOf(sources: string[]): Vocabulary {
  const kernels = sources.flatMap((text) => {
    const unit = attempt(() => likelyUnit(text, {}));
    return unit ? [...openclKernels(unit), ...(attempt(() => cudaKernels(unit)) ?? [])] : [];
  });
  return {
    schema: experimentJsonSchema(),
    kernels: kernels.map(({ name, parameters }) => ({
      name,
      // A Brook stream reads as a template: `a<>`.
      parameters: parameters.flatMap(({ name, tokens }) =>
        name ? { name: name.text.replace(/<.*/, ''), declaration: spell(tokens) } : [],
      ),
    })),
  };
}
