import { crc32 } from 'node:zlib';
import { bytesOf, dataBytes, scalar } from '../arrays/elements.ts';
import { clearGaps, gapsIn } from '../arrays/structs/columns.ts';
import { releasing, type Memory, type Program, type Session } from '../backends/backend.ts';
import type { Device } from '../model/devices/device.ts';
import { cached } from '../model/lists.ts';
import { kernelSource } from '../plan/source.ts';
import { inPhase } from '../system/phases.ts';
import { type DeviceArray } from './device-array.ts';

/** A smaller array is read back in less time than the kernel takes to build. */
const ON_DEVICE_FROM_BYTES = 2 ** 21;
const KEPT_DIGESTS = 64;
const VECTOR_BYTES = 16;
const ITEMS = { cpu: 64, gpu: 2 ** 17 };

/** Checksums of arrays, which tell quickly whether one still holds what it did. */
export class Digests {
  private readonly session: Session;
  private readonly isCpu: boolean;
  private readonly inputs = new WeakMap<DeviceArray, number>();
  /** Only the host can leave out padding, so its checksums are kept by those of all the bytes. */
  private readonly unpadded = new WeakMap<DeviceArray, Map<number, number>>();
  private kernel: { program: Program; memory: Memory; sums: Uint32Array } | undefined;

  constructor(session: Session, device: Device) {
    this.session = session;
    this.isCpu = device.kind === 'cpu';
  }

  of(array: DeviceArray): number {
    const { spec } = array;
    const padded = array.isOutput && spec.struct && gapsIn(spec.struct).length > 0 ? spec.struct : undefined;
    // The same bytes are another result in another layout.
    const layout = spec.struct ? crc32(JSON.stringify(spec.struct)) : 0;
    const onHost = (): number => {
      let digest = layout;
      array.scan((chunk, first) => {
        if (padded) clearGaps(chunk, first, padded);
        digest = crc32(bytesOf(chunk), digest);
      });
      return digest;
    };
    if (spec.image || spec.place || dataBytes(spec) < ON_DEVICE_FROM_BYTES) return onHost();
    const whole = (this.onDevice(array) ^ layout) >>> 0;
    if (!padded) return whole;
    return cached(
      cached(this.unpadded, array, () => new Map()),
      whole,
      onHost,
      KEPT_DIGESTS,
    );
  }

  /** Remembers what a freshly filled input holds, if a kernel could change it. */
  watch(array: DeviceArray): void {
    const { use, place, image, isWritableImage } = array.spec;
    if (use === 'in' && !place && (!image || isWritableImage)) this.inputs.set(array, this.of(array));
  }

  /** Null for an array that is not watched. */
  isUnchanged(array: DeviceArray): boolean | null {
    const known = this.inputs.get(array);
    return known === undefined ? null : known === this.of(array);
  }

  private onDevice({ spec, contents: words }: DeviceArray): number {
    const { program, memory, sums } = (this.kernel ??= this.build());
    const length = Math.floor(dataBytes(spec) / VECTOR_BYTES);
    const count = Math.ceil(length / sums.length);
    // A CPU core is fastest on one contiguous range, and a GPU when adjacent work-items read adjacent addresses.
    const [spacing, step] = this.isCpu ? [count, 1] : [1, sums.length];
    const sizes = [length, spacing, step, count].map((size) => scalar('ulong', size));
    const args = [{ memory: words }, ...sizes, { memory }];
    const launch = program.bind('digest', args, [sums.length], this.isCpu ? [1] : null);
    releasing([launch], () => {
      launch.enqueue();
      memory.read(0, sums);
    });
    const last = new Uint8Array(VECTOR_BYTES);
    words.read(dataBytes(spec) - VECTOR_BYTES, last);
    return crc32(last, crc32(bytesOf(sums)));
  }

  private build(): NonNullable<Digests['kernel']> {
    const sums = new Uint32Array(ITEMS[this.isCpu ? 'cpu' : 'gpu']);
    const program = inPhase('building', () => this.session.build(kernelSource('digest.cl'), []));
    return { program, sums, memory: this.session.createBuffer(sums.byteLength) };
  }
}
