import * as z from 'zod';

const count = z.number().nonnegative().nullable();

/** What a compiler tells of a program. Null where the driver does not say. */
export const compilerReportSchema = z.object({
  kernels: z.array(z.object({ name: z.string(), registers: count, privateBytes: count, localBytes: count })),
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
