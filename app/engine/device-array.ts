import { bytesOf, dataBytes, elementBytes, product, roundUp, viewOf, type ElementArray } from '../arrays/elements.ts';
import type { Fill } from '../arrays/fill.ts';
import { sharedArray, writePieces } from '../arrays/pieces.ts';
import { POISON } from '../arrays/poison.ts';
import { releasing, type Image, type Memory, type Session } from '../backends/backend.ts';
import { cached } from '../model/lists.ts';
import { clamp } from '../model/numbers.ts';
import { imageBytes } from '../plan/resources.ts';
import type { ArraySpec, Range } from '../plan/workload.ts';
import { Guard, guardBytes } from './guard.ts';
import { chunkBytesOf, download, upload, type Chunk } from './transfers.ts';

export function allocationBytes(spec: ArraySpec): number {
  return spec.image ? imageBytes(spec.image) : dataBytes(spec);
}

export function hasPristineCopy({ use, fill }: ArraySpec): boolean {
  return use !== 'in' && fill !== undefined;
}

/** One array of a plan, on the device. Data passes through the host in small pieces. */
export class DeviceArray {
  readonly spec: ArraySpec;
  readonly memory: Memory;
  private readonly session: Session;
  private readonly maxAllocationBytes: number;
  private readonly margin: Memory | undefined;
  private readonly guards: { before?: Guard; after?: Guard };
  /** A copy of the initial contents on the device, from which a changed array is restored. */
  private pristine: Memory | null = null;
  private holder: DeviceArray = this;
  private readonly copies = new Map<number, DeviceArray>();

  constructor(session: Session, spec: ArraySpec, maxAllocationBytes: number) {
    this.session = session;
    this.spec = spec;
    this.maxAllocationBytes = maxAllocationBytes;
    const [bytes, wanted] = [dataBytes(spec), guardBytes(spec)];
    const guard = bytes + wanted <= maxAllocationBytes ? wanted : 0;
    const hasMargin = spec.guards === 'around' && guard > 0 && bytes + 2 * guard <= maxAllocationBytes;
    const placed = hasMargin ? session.createBufferWithMargin(bytes + guard, guard) : null;
    this.memory = placed?.memory ?? this.allocate(guard);
    this.margin = placed?.margin;
    this.guards = {
      before: this.margin && new Guard(this.margin, 0, guard, spec.type),
      after: guard > 0 ? new Guard(this.memory, bytes, guard, spec.type) : undefined,
    };
  }

  get isOutput(): boolean {
    return this.spec.use === 'out' || this.spec.use === 'inout';
  }

  /** Where its values are now. After steps that swapped it, that is another array's memory. */
  get contents(): Memory {
    return this.holder.memory;
  }

  /** Until it is restored. */
  show(holder: DeviceArray): void {
    this.holder = holder;
  }

  /** Writes the fill, or poison where there is none. Either touches every page. */
  reset(): void {
    const { fill } = this.spec;
    this.show(this);
    this.writeGuards();
    if (fill) this.upload(fill.write);
    else this.setBytes(POISON);
    if (hasPristineCopy(this.spec)) this.copyData(this.memory, (this.pristine ??= this.allocate()));
  }

  writeGuards(): void {
    this.guards.before?.write();
    this.guards.after?.write();
  }

  upload(write: Fill['write']): void {
    upload(this.session, this.memory, allocationBytes(this.spec), (chunk) => {
      const [data, first] = this.valuesIn(chunk);
      writePieces(data, first, write);
      chunk.bytes.fill(0, data.byteLength);
    });
  }

  /** Enqueues bringing back the fill of an array that kernels change. */
  restore(): void {
    this.show(this);
    if (this.pristine && this.spec.fill) this.copyData(this.pristine, this.memory);
  }

  /** Sets every byte of an array without a fill. Poison is only enqueued, so it can go between samples. */
  blank(byte: number): void {
    if (this.spec.fill) return;
    if (!this.spec.image || byte !== POISON) return this.setBytes(byte);
    if (this.pristine) return this.copyData(this.pristine, this.memory);
    this.setBytes(POISON);
    this.copyData(this.memory, (this.pristine = this.allocate()));
  }

  /** Another array like it, by number. It lives until `releaseCopies`. */
  copy(number: number): DeviceArray {
    const isNew = !this.copies.has(number);
    const copy = cached(this.copies, number, () => new DeviceArray(this.session, this.spec, this.maxAllocationBytes));
    if (isNew) copy.reset();
    return copy;
  }

  scan(visit: (chunk: ElementArray, first: number) => void, range?: Range): void {
    const [from, to] = range?.map((index) => index * elementBytes(this.spec.type)) ?? [0, dataBytes(this.spec)];
    download(this.session, this.contents, [from, roundUp(to, this.memory.granuleBytes)], (chunk) =>
      visit(...this.valuesIn(chunk)),
    );
  }

  /** For a kernel to read. An image comes in several buffers, without ever passing through the host. */
  scanOnDevice(visit: (buffer: Memory, bytes: number) => void): void {
    const total = dataBytes(this.spec);
    if (!this.spec.image) return visit(this.contents, total);
    this.forEachBand(roundUp(total, this.memory.granuleBytes), (band, at, bytes) => {
      (this.contents as Image).copyRange(at, bytes, 'to', band);
      visit(band, Math.min(bytes, total - at));
    });
  }

  download(): ElementArray {
    const data = sharedArray(this.spec.type, product(this.spec.shape));
    this.scan((chunk, first) => bytesOf(data).set(bytesOf(chunk), first * data.BYTES_PER_ELEMENT));
    return data;
  }

  /** The index of the nearest element outside the array that a kernel wrote, if any. Before the start it is negative. */
  strayWrite(): number | null {
    const after = this.guards.after?.damage();
    const before = after ? null : this.guards.before?.damage();
    const byte = after ? after[0] : before ? before[1] - (this.margin?.bytes ?? 0) : null;
    return byte === null ? null : Math.floor(byte / (this.spec.struct?.bytes ?? elementBytes(this.spec.type)));
  }

  releaseCopies(): void {
    for (const copy of this.copies.values()) copy.release();
    this.copies.clear();
  }

  release(): void {
    this.releaseCopies();
    for (const held of [this.memory, this.margin, this.pristine]) held?.release();
  }

  private allocate(extraBytes = 0): Memory {
    const { image, place, use, isWritableImage } = this.spec;
    if (image) return this.session.createImage(image, use === 'in' && !isWritableImage);
    const bytes = dataBytes(this.spec) + extraBytes;
    return place ? this.session.createHostMemory(bytes, place) : this.session.createBuffer(bytes);
  }

  private setBytes(byte: number): void {
    const { spec, memory } = this;
    if (spec.place) return upload(this.session, memory, dataBytes(spec), ({ bytes }) => bytes.fill(byte));
    if (!spec.image) return this.session.fill(memory, dataBytes(spec), byte);
    this.forEachBand(memory.bytes, (band, at, bytes) => {
      if (at === 0) this.session.fill(band, bytes, byte);
      (memory as Image).copyRange(at, bytes, 'from', band);
    });
  }

  /** Goes through the first `total` bytes of an image, with a buffer that has room for each band of rows or slices. */
  private forEachBand(total: number, visit: (band: Memory, at: number, bytes: number) => void): void {
    const step = Math.min(total, chunkBytesOf(this.memory));
    const band = this.session.createBuffer(step);
    releasing([band], () => {
      for (let at = 0; at < total; at += step) visit(band, at, Math.min(step, total - at));
      this.session.finish();
    });
  }

  /** Leaves the guard zones alone, or a restore would erase the evidence of an out-of-bounds write. */
  private copyData(from: Memory, to: Memory): void {
    if (this.spec.image) this.session.copy(from, to);
    else this.session.bindCopy({ from, to, byteOffset: 0, bytes: dataBytes(this.spec), queue: 'main' }).enqueue();
  }

  /** Without the padding, and with the index of the first. */
  private valuesIn({ bytes, at }: Chunk): [ElementArray, number] {
    const [used, size] = [clamp(dataBytes(this.spec) - at, 0, bytes.length), elementBytes(this.spec.type)];
    return [viewOf(this.spec.type, bytes.buffer, used / size), at / size];
  }
}
