// T1, the autotuning community's format for a tuning problem, as Kernel Tuner and KTT each write it.
// A key that is not here is named to the user as having no effect. So must one be that is here and goes unused.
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
/** For a key that an import can do without. A value of another form is left out, and the user is told. */
const ifFit = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<z.ZodNullable<T>>> =>
  schema.nullish().catch(undefined);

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
  RandomSeed: ifFit(number.pipe(z.int())),
});

const argumentSchema = fillSchema.extend({
  Name: z.string().nullish(),
  Type: name,
  MemoryType: word('Scalar', 'Vector', 'Local', 'Symbol'),
  AccessType: word('ReadOnly', 'WriteOnly', 'ReadWrite').nullish(),
  Size: expression.nullish(),
  TypeSize: number.nullish(),
  Order: number.nullish(),
  // Only Kernel Tuner and its benchmarks write these.
  MemType: ifFit(z.string()),
  Output: ifFit(z.union([z.boolean(), number])),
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
  KernelTypeNames: ifFit(oneOrMore(name)),
  KernelFile: name,
  Device: z.unknown().optional(),
  CompilerOptions: oneOrMore(z.string()).nullish(),
  GlobalSizeType: word('OpenCL', 'CUDA', 'Vulkan').nullish(),
  GlobalSize: extents.nullish(),
  LocalSize: extents.nullish(),
  SharedMemory: ifFit(number.pipe(z.int().min(0))),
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
    // Parameters only repeats the names in the expression.
    Conditions: z.array(z.object({ Expression: name, Parameters: z.unknown().optional() })).nullish(),
  }),
  Search: z
    .object({
      Name: z.string().nullish(),
      Attributes: ifFit(z.array(z.object({ Name: name, Value: z.unknown().optional() }))),
    })
    .nullish(),
  // Only BAT, a suite of benchmarks, reads this.
  BenchmarkConfig: ifFit(z.record(z.string(), z.unknown())),
  Budget: oneOrMore(budgetSchema).nullish(),
  KernelSpecification: kernelSchema,
});

export const KERNEL = 'KernelSpecification';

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
