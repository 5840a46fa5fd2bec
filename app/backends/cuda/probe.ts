import { withoutLineMarkers } from '../../model/line-map.ts';
import { kernelSource } from '../../plan/source.ts';
import type { TypeProbe } from '../backend.ts';
import type { CompiledKernel } from './compilers.ts';
import { PROBE_START } from './macros.ts';
import { inCpp, KNOWN_TYPES } from './source/inquiry.ts';

function source(types: string[], candidates: string[]): string {
  const place = (type: string): string =>
    candidates
      .flatMap((name, index) =>
        KNOWN_TYPES.includes(name) ? `${index + 1} * weir_alike<${type}, ${inCpp(name)}>::weir_holds` : [],
      )
      .join(' + ');
  const answers = types.map(
    (type, at) => `weir_answers[${2 * at}] = sizeof(${type}); weir_answers[${2 * at + 1}] = ${place(type)};`,
  );
  const traits = withoutLineMarkers(kernelSource('cuda/probe.cuh'));
  return `\n${PROBE_START}\n${traits}\n__global__ void weir_probe(int *weir_answers) {\n${answers.join('\n')}\n}\n`;
}

/** For CUDA C++. The build has told all types but structs, whose names may mean nothing outside the kernel. */
export function cudaProbe(infoOf: (kernel: string) => CompiledKernel): TypeProbe {
  return {
    typeOf: (written, kernel, index) =>
      KNOWN_TYPES.includes(written) ? written : (infoOf(kernel).parameters[index].valueType ?? 'void'),
    source,
  };
}
