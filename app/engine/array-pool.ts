import type { Session } from '../backends/backend.ts';
import type { Device } from '../model/devices/device.ts';
import { Unsupported } from '../model/errors.ts';
import { formatBytes } from '../model/format.ts';
import { sum } from '../model/lists.ts';
import type { ArraySpec, Plan } from '../plan/workload.ts';
import { inPhase } from '../system/phases.ts';
import { allocationBytes, DeviceArray, hasPristineCopy } from './device-array.ts';
import { Digests } from './digests.ts';
import { guardBytes } from './guard.ts';

/** Electron's allocator kills the process instead of refusing a large block. */
const ELECTRON_ALLOCATION_LIMIT = process.platform === 'darwin' ? 2 ** 30 - 2 ** 24 : 2 ** 30;

function arrayKey(
  name: string,
  { type, shape, image, place, use, fill, guards, struct, isWritableImage }: ArraySpec,
): string {
  return JSON.stringify([name, type, shape, image, place, use, fill?.key, guards, struct, isWritableImage]);
}

/** Equal for plans whose large arrays are the same. */
export function arraysKey(arrays: Plan['arrays']): string {
  const filled = Object.entries(arrays).filter(([, { fill }]) => fill);
  return filled.map(([name, spec]) => arrayKey(name, spec)).join();
}

/** The arrays of two cases together, those that they share once. */
export function arraysOfBoth(own: Plan['arrays'], old: Plan['arrays']): Plan['arrays'] {
  const apart = Object.entries(old).filter(
    ([name, spec]) => !(name in own) || arrayKey(name, own[name]) !== arrayKey(name, spec),
  );
  return { ...own, ...Object.fromEntries(apart.map(([name, spec]) => [`${name} of the old version`, spec])) };
}

/** The host keeps a copy of each guard zone. */
const MAX_SPARE_GUARD_BYTES = 2 ** 26;

const heldBytes = (spec: ArraySpec): number => allocationBytes(spec) * (hasPristineCopy(spec) ? 2 : 1);

export function requireRoom(arrays: Plan['arrays'], device: Device): void {
  let total = 0;
  for (const [name, spec] of Object.entries(arrays)) {
    const bytes = allocationBytes(spec);
    const need = `Array ${name} needs ${formatBytes(bytes)}`;
    if (bytes > device.maxAllocationBytes) {
      throw new Unsupported(`${need}; this device allocates at most ${formatBytes(device.maxAllocationBytes)}.`);
    }
    if (process.versions.electron && (device.kind === 'cpu' || spec.place) && bytes > ELECTRON_ALLOCATION_LIMIT) {
      throw new Unsupported(
        `${need}, more than Electron can allocate. Install Node 22.12 or later, and Weir will use it.`,
      );
    }
    total += heldBytes(spec);
  }
  if (total > device.memoryBytes) {
    throw new Unsupported(`The arrays need ${formatBytes(total)}; this device has ${formatBytes(device.memoryBytes)}.`);
  }
}

/** Holds the arrays of one case, and those of earlier cases while there is room to spare. */
export class ArrayPool {
  readonly digests: Digests;
  /** Arrays that no case wants are kept while all together take no more than this. */
  spareBytes = 0;
  /** The last wanted come last. */
  private readonly held = new Map<string, DeviceArray>();
  private readonly session: Session;
  private readonly device: Device;

  constructor(session: Session, device: Device, digests = new Digests(session, device)) {
    this.session = session;
    this.device = device;
    this.digests = digests;
  }

  /** With `fresh`, nothing that an earlier case left in them survives. Those of a case `beside` it stay too. */
  provide(
    specs: Plan['arrays'],
    { fresh, beside = {} }: { fresh: boolean; beside?: Plan['arrays'] },
  ): Map<string, DeviceArray> {
    return inPhase('filling', () => this.makeArrays(specs, fresh, beside));
  }

  private makeArrays(specs: Plan['arrays'], fresh: boolean, beside: Plan['arrays']): Map<string, DeviceArray> {
    const wanted = Object.entries(specs).map(([name, spec]) => ({ name, spec, key: arrayKey(name, spec) }));
    this.makeRoom(
      new Map(
        [specs, beside].flatMap((each) => Object.entries(each)).map(([name, spec]) => [arrayKey(name, spec), spec]),
      ),
    );
    const arrays = new Map<string, DeviceArray>();
    for (const { name, spec, key } of wanted) {
      const kept = this.held.get(key);
      const array = kept ?? new DeviceArray(this.session, spec, this.device.maxAllocationBytes);
      this.held.delete(key);
      this.held.set(key, array);
      if (!kept) this.fill(array);
      else if (fresh && this.restoreFill(array)) array.writeGuards();
      else if (fresh) this.fill(array);
      arrays.set(name, array);
    }
    // Fills are only enqueued, and a plan's side queue would not wait for them.
    this.session.finish();
    this.session.trim?.();
    return arrays;
  }

  release(): void {
    for (const array of this.held.values()) array.release();
    this.held.clear();
    this.session.trim?.();
  }

  /** False where only filling it anew is sure to bring its first contents back. */
  private restoreFill(array: DeviceArray): boolean {
    const { use, image, isWritableImage } = array.spec;
    if (use === 'in' && image && !isWritableImage) return true;
    array.restore();
    return this.digests.isUnchanged(array) === true;
  }

  private makeRoom(wanted: Map<string, ArraySpec>): void {
    const spare = [...this.held].filter(([key]) => !wanted.has(key));
    let bytes = sum([...wanted.values(), ...spare.map(([, { spec }]) => spec)], heldBytes);
    let guards = sum(spare, ([, { spec }]) => 2 * guardBytes(spec));
    for (const [key, array] of spare) {
      array.releaseCopies();
      // Pinned and mapped memory is the host's, which has less to spare.
      if (bytes + guards <= this.spareBytes && guards <= MAX_SPARE_GUARD_BYTES && !array.spec.place) continue;
      bytes -= heldBytes(array.spec);
      guards -= 2 * guardBytes(array.spec);
      this.held.delete(key);
      array.release();
    }
  }

  private fill(array: DeviceArray): void {
    array.reset();
    this.digests.watch(array);
  }
}
