// How a workload declares its axes.
import type { Axis } from '../model/workloads/workload.ts';

/** `kind` is `choice` unless given. */
type Details = Partial<Axis> & Pick<Axis, 'choices'>;

/** An axis that changes what is computed. */
export function problem(id: string, label: string, description: string, details: Details): Axis {
  return { id, label, description, role: 'problem', kind: 'choice', ...details };
}

/** An axis that changes only how it is computed. */
export function variant(id: string, label: string, description: string, details: Details): Axis {
  return { ...problem(id, label, description, details), role: 'variant' };
}

export function unlessAuto(value: 'auto' | number, automatic: number): number {
  return value === 'auto' ? automatic : value;
}
