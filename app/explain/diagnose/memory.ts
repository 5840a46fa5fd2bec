// Causes in how a kernel reads and writes. Each is told once for an array, at its costliest line.
import { listOf } from '../../model/wording.ts';
import type { ObservedAccess } from '../observation.ts';
import type { Cause } from './cause.ts';
import { added, totalOf, type Costs, type Cycles } from './costs.ts';
import { RULES, type Rule } from './memory-rules.ts';

interface Fault {
  access: ObservedAccess;
  saved: Cycles;
}

/** Arrays that one line walks in the same way have one remedy. */
function patternOf([{ access }]: Fault[]): string {
  const { file, line, space, strideBytes, stepBytes, elementBytes } = access;
  return JSON.stringify([file, line, space, strideBytes, stepBytes, elementBytes]);
}

function causeOf(rule: Rule, arrays: Fault[][], costs: Costs): Cause {
  const [{ access }, ...others] = arrays.map(([worst]) => worst);
  const { text, remedy } = rule.describe(access, costs);
  return {
    kind: rule.kind,
    leastShare: rule.leastShare,
    place: access,
    access,
    share: costs.gainOf(added(arrays.flat().map(({ saved }) => saved))),
    text: others.length > 0 ? `${text} The same goes for ${listOf(others.map((each) => each.access.buffer))}.` : text,
    remedy,
  };
}

export function memoryCauses(costs: Costs): Cause[] {
  return RULES[costs.isCpu ? 'cpu' : 'gpu'].flatMap((rule) => {
    const faults = costs.observed.accesses
      .flatMap((access) => {
        const saved = access.issued.requests > 0 ? rule.savingOf(access, costs) : null;
        return saved ? { access, saved } : [];
      })
      .sort((a, b) => totalOf(b.saved) - totalOf(a.saved));
    const arrays = Map.groupBy(faults, ({ access }) => rule.isOneCause ?? `${access.space} ${access.buffer}`);
    return [...Map.groupBy(arrays.values(), patternOf).values()].map((alike) => causeOf(rule, alike, costs));
  });
}
