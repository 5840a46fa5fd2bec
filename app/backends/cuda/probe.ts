import { withoutLineMarkers } from '../../model/line-map.ts';
import { kernelSource } from '../../plan/source.ts';
import type { TypeProbe } from '../backend.ts';

/** CUDA's other widths are laid out unlike OpenCL's, or do not exist. */
const ALIKE_IN_BOTH = /^(u?char|u?short|u?int|u?long|float|double)[24]?$/;

function source(types: string[], candidates: string[]): string {
  const spelt = (name: string): string => name.replace(/^u(?=\D+$)/, 'unsigned ').replace(/long$/, 'long long');
  const place = (type: string): string =>
    candidates
      .flatMap((name, index) =>
        ALIKE_IN_BOTH.test(name) ? `${index + 1} * weir_alike<${type}, ${spelt(name)}>::holds` : [],
      )
      .join(' + ');
  const answers = types.map(
    (type, at) => `answers[${2 * at}] = sizeof(${type}); answers[${2 * at + 1}] = ${place(type)};`,
  );
  const traits = withoutLineMarkers(kernelSource('cuda/probe.cuh'));
  return `\n${traits}\n__global__ void weir_probe(int *answers) {\n${answers.join('\n')}\n}\n`;
}

/** For CUDA C++, whose type names may mean nothing outside the kernel's namespace. */
export const cudaProbe: TypeProbe = {
  typeOf: (written, kernel, index) =>
    ALIKE_IN_BOTH.test(written) ? written : `weir_value<${index}, decltype(&${kernel})>::type`,
  source,
};
