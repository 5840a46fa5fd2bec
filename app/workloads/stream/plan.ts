import { elementBytes, product, scalar } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { isImageLayout } from '../../model/workloads/layouts.ts';
import { clampGroup } from '../../plan/groups.ts';
import type { ArraySpec, Built, Plan } from '../../plan/workload.ts';
import { checkDot, checkMap, INPUTS } from './check.ts';
import { domainOf, type Domain } from './domain.ts';
import type { StreamParams } from './info.ts';
import { DOT, OPERATIONS, type Operation } from './operations.ts';

type Computation = Pick<Plan, 'arrays' | 'steps' | 'check'>;

interface Geometry extends Domain {
  group: number[];
  items: number;
}

const SCALAR = 0.4;

export function planStream(params: StreamParams, wanted: number[], items: number, device: Device, built: Built): Plan {
  const { op, n, type, layout } = params;
  const kernels = op === 'dot' ? ['dot_groups'] : ['map', 'map_exact'];
  const group = clampGroup(wanted, Math.min(...kernels.map((kernel) => built.maxGroupSize(kernel))), device);
  const geometry = { ...domainOf(params, group, items, device), group, items };

  const notes: string[] = [];
  if (params.group !== 'auto' && params.group !== 'driver' && product(group) < product(wanted)) {
    notes.push(`The kernel cannot run a work-group of ${wanted.join('x')}, so it ran ${group.join('x')}.`);
  }
  if (op === 'axpy' && isImageLayout(layout)) {
    notes.push('An OpenCL 1.2 kernel cannot read and write one image, so the result goes to a second image.');
  }
  const { transfers, flops } = op === 'dot' ? DOT : OPERATIONS[op];
  return {
    ...(op === 'dot' ? planDot(params, geometry, device, built) : planMap(params, OPERATIONS[op], geometry)),
    bytes: transfers * n * elementBytes(type),
    flops: flops * n,
    notes,
  };
}

function inputArrays(
  { type, n }: StreamParams,
  names: Operation['inputs'],
  { image }: Domain,
): Record<string, ArraySpec> {
  return Object.fromEntries(names.map((name) => [name, { type, shape: [n], image, use: 'in', fill: INPUTS[name] }]));
}

function planMap(params: StreamParams, operation: Operation, geometry: Geometry): Computation {
  const { op, type, n, width } = params;
  const { image, global, group, items } = geometry;
  const kernel = product(global) * items * width === n ? 'map_exact' : 'map';
  const arrays = inputArrays(params, operation.inputs, geometry);
  const inPlace = op === 'axpy' && !image;
  if (inPlace) arrays.b.use = 'inout';
  else arrays.c = { type, shape: [n], image, use: 'out' };

  const s = type === 'float' ? Math.fround(SCALAR) : SCALAR;
  const args = [...Object.keys(arrays), scalar(type, s), scalar('ulong', n)];
  return {
    arrays,
    steps: [{ kernel, args, global, local: params.group === 'driver' ? null : group }],
    check: (device) => checkMap(device, { operation, type, n, s, output: inPlace ? 'b' : 'c' }),
  };
}

function planDot(params: StreamParams, geometry: Geometry, device: Device, built: Built): Computation {
  const { type, n, width } = params;
  const { global, group, items } = geometry;
  const groups = product(global) / product(group);
  const [finishers] = clampGroup([device.kind === 'cpu' ? 64 : 1024], built.maxGroupSize('dot_total'), device);
  const scratch = (size: number): { localBytes: number } => ({ localBytes: size * elementBytes(type) });
  const treeDepth = (size: number): number => Math.ceil(Math.log2(size));
  const depth =
    items + 2 + 2 * width + treeDepth(product(group)) + Math.ceil(groups / finishers) + treeDepth(finishers);
  return {
    arrays: {
      ...inputArrays(params, DOT.inputs, geometry),
      partials: { type, shape: [groups], use: 'scratch' },
      sum: { type, shape: [1], use: 'out' },
    },
    steps: [
      {
        kernel: 'dot_groups',
        args: ['a', 'b', 'partials', scratch(product(group)), scalar('ulong', n)],
        global,
        local: group,
      },
      {
        kernel: 'dot_total',
        args: ['partials', 'sum', scratch(finishers), scalar('ulong', groups)],
        global: [finishers],
        local: [finishers],
      },
    ],
    check: (arrays) => checkDot(arrays, { type, n, depth }),
  };
}
