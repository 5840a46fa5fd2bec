import { imageBytes, type Memory, type Session } from '../backends/backend.ts';
import {
  ELEMENT_ARRAYS,
  elementBytes,
  product,
  roundUp,
  type ElementArray,
  type ElementType,
} from '../workloads/elements.ts';
import { signedRandom } from '../workloads/random.ts';
import type { ArraySpec, Fill } from '../workloads/workload.ts';

const CHUNK_BYTES = 2 ** 20;

/** Lies beside a buffer's data and must survive the kernels. */
const GUARD_BYTES = 1024;

/** More than any back end's margin. */
const MARGIN_ROOM = 2 ** 16;

/** All ones is NaN as a float and as a double. */
const POISON = 0xff;

export function dataBytes({ type, shape }: ArraySpec): number {
  return product(shape) * elementBytes(type);
}

export function allocationBytes(spec: ArraySpec): number {
  return spec.image ? imageBytes(spec.image) : dataBytes(spec);
}

let guardsMade = 0;

/** Ordinary numbers, other ones for each buffer. NaN would not do: arithmetic on it gives the same bits back. */
function makeGuard(type: ElementType, bytes: number): Uint8Array {
  const values = new (type === 'double' ? Float64Array : Float32Array)(new ArrayBuffer(bytes));
  signedRandom(0).write(values, guardsMade++ * values.length);
  return new Uint8Array(values.buffer);
}

let staging = new ArrayBuffer(CHUNK_BYTES);

/** One array of a plan, on the device. Data passes through the host in small pieces. */
export class DeviceArray {
  readonly spec: ArraySpec;
  readonly memory: Memory;
  /** The initial contents of an array that is updated in place. */
  private pristine: Memory | null = null;
  private readonly session: Session;
  private readonly guard: Uint8Array;
  private readonly front: { margin: Memory; guard: Uint8Array } | null;

  constructor(session: Session, spec: ArraySpec, maxAllocationBytes: number) {
    this.session = session;
    this.spec = spec;
    const room = spec.image || spec.guards === 'none' ? 0 : maxAllocationBytes - dataBytes(spec);
    this.guard = room < GUARD_BYTES ? new Uint8Array() : makeGuard(spec.type, GUARD_BYTES);
    const placed =
      spec.guards === 'around' && room >= MARGIN_ROOM && session.createBufferWithMargin(dataBytes(spec) + GUARD_BYTES);
    this.memory = placed ? placed.memory : this.allocate();
    this.front = placed ? { margin: placed.margin, guard: makeGuard(spec.type, placed.margin.bytes) } : null;
  }

  /** Writes the fill, or poison where there is none. Either touches every page. */
  reset(): void {
    const { fill, use } = this.spec;
    this.front?.margin.write(0, this.front.guard);
    this.upload(fill?.write);
    if (this.guard.length > 0) this.memory.write(dataBytes(this.spec), this.guard);
    if (use === 'inout') this.session.copy(this.memory, (this.pristine ??= this.allocate()));
  }

  upload(write: Fill['write'] | undefined): void {
    this.forEachChunk(allocationBytes(this.spec), (bytes, data, at) => {
      if (write) {
        write(data, at / elementBytes(this.spec.type));
        bytes.fill(0, data.byteLength);
      } else bytes.fill(POISON);
      this.memory.write(at, bytes);
    });
  }

  restore(): void {
    if (this.pristine) this.session.copy(this.pristine, this.memory);
  }

  scan(visit: (chunk: ElementArray, first: number) => void): void {
    this.forEachChunk(roundUp(dataBytes(this.spec), this.memory.granuleBytes), (bytes, data, at) => {
      this.memory.read(at, bytes);
      visit(data, at / elementBytes(this.spec.type));
    });
  }

  /** The index of the first element past the end that a kernel wrote, if any. */
  firstOverrun(): number | null {
    if (this.guard.length === 0) return null;
    const guard = new Uint8Array(this.guard.length);
    this.memory.read(dataBytes(this.spec), guard);
    const touched = guard.findIndex((byte, at) => byte !== this.guard[at]);
    return touched < 0 ? null : Math.floor((dataBytes(this.spec) + touched) / elementBytes(this.spec.type));
  }

  /** The negative index of the nearest element before the start that a kernel wrote, if any. */
  firstUnderrun(): number | null {
    if (!this.front) return null;
    const { margin, guard } = this.front;
    const found = new Uint8Array(guard.length);
    margin.read(0, found);
    const touched = found.findLastIndex((byte, at) => byte !== guard[at]);
    return touched < 0 ? null : Math.floor((touched - guard.length) / elementBytes(this.spec.type));
  }

  release(): void {
    this.memory.release();
    this.front?.margin.release();
    this.pristine?.release();
  }

  private allocate(): Memory {
    const { image, place } = this.spec;
    if (image) return this.session.createImage(image);
    const bytes = dataBytes(this.spec) + this.guard.length;
    return place ? this.session.createHostMemory(bytes, place) : this.session.createBuffer(bytes);
  }

  /** `data` is the part of `bytes` that is not padding. */
  private forEachChunk(total: number, visit: (bytes: Uint8Array, data: ElementArray, at: number) => void): void {
    const { type } = this.spec;
    const step = roundUp(CHUNK_BYTES, this.memory.granuleBytes);
    if (staging.byteLength < step) staging = new ArrayBuffer(step);
    for (let at = 0; at < total; at += step) {
      const length = Math.min(step, total - at);
      const used = Math.max(0, Math.min(length, dataBytes(this.spec) - at));
      visit(new Uint8Array(staging, 0, length), new ELEMENT_ARRAYS[type](staging, 0, used / elementBytes(type)), at);
    }
  }
}
