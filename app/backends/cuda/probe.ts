import { withoutLineMarkers } from '../../c/line-map.ts';
import { kernelSource } from '../../plan/source.ts';

/** CUDA's other widths are laid out unlike OpenCL's, or do not exist. */
const ALIKE_IN_BOTH = /^(u?char|u?short|u?int|u?long|float|double)[24]?$/;

/** The type of a `.cu` kernel's parameter, or of what it points to, for `cudaProbe`. */
export function cudaParameterType(kernel: string, index: number): string {
  return `weir_value<${index}, decltype(&${kernel})>::type`;
}

export function isAlikeInCuda(typeName: string): boolean {
  return ALIKE_IN_BOTH.test(typeName);
}

/** A kernel in CUDA C++ that writes each type's size, and its place in `candidates` from 1. */
export function cudaProbe(types: string[], candidates: string[]): string {
  const spelt = (name: string): string => name.replace(/^u(?=\D+$)/, 'unsigned ').replace(/long$/, 'long long');
  const place = (type: string): string =>
    candidates
      .flatMap((name, index) =>
        isAlikeInCuda(name) ? `${index + 1} * weir_alike<${type}, ${spelt(name)}>::holds` : [],
      )
      .join(' + ');
  const answers = types.map(
    (type, at) => `answers[${2 * at}] = sizeof(${type}); answers[${2 * at + 1}] = ${place(type)};`,
  );
  const traits = withoutLineMarkers(kernelSource('cuda/probe.cuh'));
  return `\n${traits}\n__global__ void weir_probe(int *answers) {\n${answers.join('\n')}\n}\n`;
}
