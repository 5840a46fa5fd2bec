// The figures of an explanation that stand behind its diagnoses.
import type { Place } from '../../model/experiments/experiment.ts';
import { sum } from '../../model/lists.ts';
import type { Access, Branch, Explanation } from '../../model/results/explanation.ts';
import type { Measure, ObservedAccess } from '../observation.ts';
import type { Costs } from './costs.ts';

/** A kernel with its part of the case's time. */
export interface Weighted {
  costs: Costs;
  weight: number;
}

type Evidence = Pick<Explanation, 'accesses' | 'branches' | 'lines' | 'modelled'> & {
  indexOf(this: void, access: ObservedAccess): number;
};

const rounded = (value: number): number => Number(value.toFixed(4));
const inSourceOrder = (a: Place, b: Place): number =>
  a.file.localeCompare(b.file, 'en') || a.line - b.line || a.column - b.column;

function accessOf(observed: ObservedAccess, kernel: string, share: number): Access {
  const { file, line, column, expression, buffer, space, kind, written, strideBytes, warp } = observed;
  const each = (count: number): number => rounded(count / written.requests);
  return {
    ...{ file, line, column, kernel, expression, buffer, space, kind },
    requests: Math.round(written.requests),
    ...(written.sectors > 0 && {
      sectorsPerRequest: each(written.sectors),
      idealSectorsPerRequest: each(written.idealSectors),
    }),
    ...(written.wavefronts > 0 && {
      wavefrontsPerRequest: each(written.wavefronts),
      idealWavefrontsPerRequest: each(written.idealWavefronts),
    }),
    ...{ strideBytes, share: rounded(share), warp },
  };
}

export function evidenceOf(kernels: Weighted[]): Evidence {
  const charges = kernels
    .flatMap(({ costs, weight }) =>
      costs.charges.map((charge) => ({
        ...charge,
        kernel: costs.kernel.name,
        share: weight * costs.shareOf(charge.cycles),
      })),
    )
    .sort((a, b) => inSourceOrder(a.place, b.place));
  const accesses = charges.flatMap(({ access, kernel, share }) => (access ? { access, kernel, share } : []));
  const issued = (space: Access['space'], kind: Access['kind'], count: keyof Measure): number =>
    Math.round(
      sum(accesses, ({ access }) => (access.space === space && access.kind === kind ? access.issued[count] : 0)),
    );
  const branches = kernels.flatMap(({ costs: { observed } }) =>
    observed.branches.map(({ file, line, column, kind, counts }): Branch => {
      const divergentShare = rounded(counts.divergentWarps / counts.warps);
      return { file, line, column, kernel: observed.name, kind, warps: Math.round(counts.warps), divergentShare };
    }),
  );
  const lines = [...Map.groupBy(charges, ({ place }) => `${place.line} ${place.file}`).values()];
  return {
    accesses: accesses.map(({ access, kernel, share }) => accessOf(access, kernel, share)),
    branches: branches.sort(inSourceOrder),
    lines: lines.map((own) => ({
      file: own[0].place.file,
      line: own[0].place.line,
      share: rounded(sum(own, ({ share }) => share)),
    })),
    modelled: {
      readRequests: issued('global', 'read', 'requests'),
      readSectors: issued('global', 'read', 'sectors'),
      writeRequests: issued('global', 'write', 'requests'),
      writeSectors: issued('global', 'write', 'sectors'),
      localReadWavefronts: issued('local', 'read', 'wavefronts'),
      localWriteWavefronts: issued('local', 'write', 'wavefronts'),
    },
    indexOf: (access) => accesses.findIndex((each) => each.access === access),
  };
}
