// How an experiment file gives the fields of a struct.
import * as z from 'zod';
import type { Expression } from '../../expression/formula.ts';

export const fieldName = z
  .string()
  .regex(/^[A-Za-z_]\w*(\.[A-Za-z_]\w*)*$/, 'Use letters, digits and _, starting with a letter');

type FieldSpec = Expression | FieldSpec[] | StructSpec;
export interface StructSpec {
  [field: string]: FieldSpec;
}

export function structSchema(expression: z.ZodType<Expression>): z.ZodType<StructSpec> {
  // The keys inside may be types, such as `unsigned int` or `float${width}`.
  const field: z.ZodType<FieldSpec> = z
    .lazy(() => z.union([expression, z.array(field), z.record(z.string(), field)]))
    .meta({ id: 'field' });
  return z
    .record(fieldName, field)
    .meta({ id: 'struct', description: 'Each field by its name: a value, a list, or the fields of an inner struct.' });
}
