import * as z from 'zod';

const count = z.number().nonnegative().nullable();

/** What a compiler tells of a program. Null where the driver does not say. */
export const compilerReportSchema = z.object({
  kernels: z.array(
    z.object({
      name: z.string(),
      registers: count,
      privateBytes: count,
      localBytes: count,
      /** What a work-item stores to memory for lack of registers. Only NVIDIA's assembler tells. */
      spillBytes: z.number().nonnegative().optional(),
      /** On a CPU whose runtime tells: its hot arithmetic runs in vector instructions. */
      isVectorised: z.boolean().optional(),
    }),
  ),
  /** Such as whether it vectorised a kernel. */
  remarks: z.array(z.string()),
  /** Its output as text, such as PTX. */
  listing: z.object({ language: z.string(), text: z.string(), isCut: z.boolean().optional() }).nullable(),
});
export type CompilerReport = z.infer<typeof compilerReportSchema>;

/** Listings stored by 0.1.0 say so only in their last line. */
export function isCut({ isCut, text }: NonNullable<CompilerReport['listing']>): boolean {
  return isCut ?? /^\/\/ (Cut here|Left out)/m.test(text);
}

/** A line of source with a caret under it. */
const QUOTED = String.raw`(?:\n.*\n[ \t~|]*\^[ ~]*$)?`;
const DIAGNOSTIC = new RegExp(
  String.raw`^(?:\S.*: )?(?:warning|error|remark): .*${QUOTED}(?:\n(?:\S.*: )?note: .*${QUOTED})*\n?`,
  'gm',
);

/** PoCL preprocesses a source and then compiles it, and logs what the preprocessor says both times. */
export function withoutRepeats(log: string): string {
  const seen = new Set<string>();
  return log.replace(DIAGNOSTIC, (said) => {
    if (seen.has(said.trim())) return '';
    seen.add(said.trim());
    return said;
  });
}
