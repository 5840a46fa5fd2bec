// T1, the autotuning community's format for a tuning problem, as Kernel Tuner and KTT each write it.
import * as z from 'zod';

/** Older files spell `float` as `Float`, so words match in any case. */
function word<const Words extends readonly [string, ...string[]]>(...words: Words): z.ZodType<Words[number]> {
  const spelled = (given: unknown): unknown =>
    typeof given === 'string'
      ? (words.find((each) => each.toLowerCase() === given.trim().toLowerCase()) ?? given)
      : given;
  return z.preprocess(spelled, z.enum(words));
}

const name = z.string().trim().min(1);
const expression = z.union([z.string().trim().min(1), z.number().transform(String)], 'Give a number or an expression');
const number = z.union([z.number(), z.string().trim().min(1).pipe(z.coerce.number())], 'Give a number');
const extents = z.object({ X: expression, Y: expression.nullish(), Z: expression.nullish() });
const oneOrMore = <T extends z.ZodType>(item: T): z.ZodType<z.output<T>[]> =>
  z.preprocess((given): unknown => (Array.isArray(given) ? given : [given]), z.array(item));

const parameterSchema = z.object({
  Name: name.regex(/^[A-Za-z_]\w*$/, 'A parameter becomes a macro, so it needs the name of one'),
  Type: z.string().nullish(),
  Values: z.union([z.string(), z.array(z.union([z.number(), z.string(), z.boolean()]))], 'Give a list of values'),
  Default: z.unknown().optional(),
});

const fillSchema = z.object({
  FillType: word('Constant', 'Random', 'Generator', 'Script', 'BinaryRaw', 'BinaryHDF').nullish(),
  FillValue: number.nullish(),
  DataSource: z.string().nullish(),
});

const argumentSchema = fillSchema.extend({
  Name: z.string().nullish(),
  Type: name,
  MemoryType: word('Scalar', 'Vector', 'Local', 'Symbol'),
  AccessType: word('ReadOnly', 'WriteOnly', 'ReadWrite').nullish(),
  Size: expression.nullish(),
  TypeSize: number.nullish(),
  Order: number.nullish(),
});

const referenceSchema = fillSchema.extend({
  TargetName: name,
  ValidationMethod: word('AbsoluteDifference', 'SideBySideComparison', 'SideBySideRelativeComparison').nullish(),
  ValidationThreshold: number.nullish(),
});

const modifierSchema = z.object({
  Type: word('Global', 'Local'),
  Dimension: word('X', 'Y', 'Z'),
  Parameter: name,
  Action: word('Add', 'Subtract', 'Multiply', 'Divide', 'DivideCeil'),
});

const kernelSchema = z.object({
  Language: word('OpenCL', 'CUDA', 'HIP', 'Vulkan'),
  KernelName: name,
  KernelFile: name,
  CompilerOptions: oneOrMore(z.string()).nullish(),
  GlobalSizeType: word('OpenCL', 'CUDA', 'Vulkan').nullish(),
  GlobalSize: extents.nullish(),
  LocalSize: extents.nullish(),
  SharedMemory: number.nullish(),
  Arguments: z.array(argumentSchema).nullish(),
  ReferenceArguments: z.array(referenceSchema).nullish(),
  // Only Kernel Tuner writes these.
  ProblemSize: oneOrMore(expression).nullish(),
  GridDivX: oneOrMore(expression).nullish(),
  GridDivY: oneOrMore(expression).nullish(),
  GridDivZ: oneOrMore(expression).nullish(),
  // Only early versions of KTT write this.
  Modifiers: z.array(modifierSchema).nullish(),
});

const budgetSchema = z.object({
  Type: word('TuningDuration', 'ConfigurationCount', 'ConfigurationFraction'),
  BudgetValue: number,
});

export const t1Schema = z.object({
  General: z.object({ BenchmarkName: z.string().nullish() }).nullish(),
  ConfigurationSpace: z.object({
    TuningParameters: z.array(parameterSchema),
    Conditions: z.array(z.object({ Expression: name })).nullish(),
  }),
  Search: z.object({ Name: z.string().nullish() }).nullish(),
  Budget: oneOrMore(budgetSchema).nullish(),
  KernelSpecification: kernelSchema,
});

export type T1 = z.infer<typeof t1Schema>;
export type T1Kernel = T1['KernelSpecification'];
export type T1Argument = z.infer<typeof argumentSchema>;
export type T1Fill = z.infer<typeof fillSchema>;

export type Path = readonly PropertyKey[];

/** A mistake at a place in the file, which the reader turns into a line number. */
export class T1Error extends Error {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}
