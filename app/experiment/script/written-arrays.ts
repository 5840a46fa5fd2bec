import { attempt } from '../../c/tokens.ts';
import type { Params } from '../../model/workloads/workload.ts';
import { languageOfBuild } from '../../plan/language.ts';
import type { TypedParameter } from '../../plan/workload.ts';
import { bindProgram } from '../bind/bind.ts';
import type { DataFiles } from '../file/data-files.ts';
import type { BoundCase, Language } from '../language.ts';
import { NativeLanguage } from '../native.ts';
import { typedParameter } from '../source/scan.ts';

/** A case's arrays where no compiler is at hand, with the types that Weir's own preprocessor finds. */
export function writtenArrays(language: Language, params: Params, data: DataFiles): BoundCase['logical'] {
  const plain = language.preflight(params);
  if (plain) return plain;
  const unit = language instanceof NativeLanguage ? language.readingOf(params)?.unit : undefined;
  const kernels = (unit && attempt(() => languageOfBuild(language.buildOf(params).options).kernelsIn(unit))) ?? [];
  const signature = (kernel: string): TypedParameter[] =>
    (kernels.find(({ name }) => name === kernel)?.parameters ?? []).flatMap((each) =>
      unit ? typedParameter(each, unit) : [],
    );
  const built = { kernels: () => kernels.map(({ name }) => name), signature, requiredGroup: () => null };
  return bindProgram(language.programOf(params), built, data).arrays;
}
