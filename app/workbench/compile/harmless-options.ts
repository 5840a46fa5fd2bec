// Merely opening a file builds it, and an option may have a compiler run a program, load a plug-in or write a file.

const ASSEMBLER = String.raw`(-O\d|-v|--verbose|--?(dlcm|dscm|maxrregcount|opt-level|def-(load|store)-cache)=\w+|--?warn-[\w-]+)`;
const VALUED = 'std|arch|gpu-architecture|maxrregcount|ftz|fmad|prec-div|prec-sqrt|dopt|optimize|diag-suppress';

const HARMLESS = [
  // Macros and the names of kernels go into the source, or to a compiler that has no shell.
  /^(-[DU]\w|-kernel=)/,
  /^(-w|-W[\w=-]+|-g|-G|-O[0-3]|-x=cu|-cl-[\w=.,+-]+)$/,
  /^--?(use_fast_math|restrict|extra-device-vectorization|lineinfo|generate-line-info|device-debug|disable-warnings)$/,
  /^--?((expt-)?(relaxed-constexpr|extended-lambda)|default-device|device-(as-default|int128|float128))$/,
  new RegExp(String.raw`^--?(${VALUED})=\w[\w+.,]*$`),
  /^--?(gencode|generate-code)=arch=\w+,code=\w+$/,
  new RegExp(`^(-Xptxas|--ptxas-options)=${ASSEMBLER}(,${ASSEMBLER})*$`),
];

/** Its value is the next word, which stays or goes with it. */
const AWAITS_VALUE = new RegExp(String.raw`^--?(${VALUED}|gencode|generate-code|ccbin|X\w+|\w+-options)$`);

/** Parts the options that a build may have unasked from the others. */
export function harmlessOptions(all: string[]): { options: string[]; leftOut: string[] } {
  const [options, leftOut] = [[] as string[], [] as string[]];
  for (let at = 0; at < all.length;) {
    const words = all.slice(at, (at += AWAITS_VALUE.test(all[at]) ? 2 : 1));
    (HARMLESS.some((pattern) => pattern.test(words.join('='))) ? options : leftOut).push(...words);
  }
  return { options, leftOut };
}
