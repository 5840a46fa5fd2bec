import { roundUp } from '../../arrays/elements.ts';
import { Unsupported } from '../../model/errors.ts';

// JavaScript's own loop is several times slower than C's, which would flatter every device. WebAssembly's is the
// loop that a C compiler makes for any x86-64 or ARM64, four floats at a time, and needs no compiler installed.
const [LOOP, END, BRANCH_IF, GET, TEE, CONSTANT, LESS, ADD] = [0x03, 0x0b, 0x0d, 0x20, 0x22, 0x41, 0x49, 0x6a];
const [LOAD_4, STORE_4, ADD_4] = [
  [0xfd, 0x00, 4, 0],
  [0xfd, 0x0b, 4, 0],
  [0xfd, 0xe4, 0x01],
];
const [I32, NO_RESULT] = [0x7f, 0x40];
const [B, C, BYTES, I] = [0, 1, 2, 3];

/** `do { c[i] = a[i] + b[i]; i += 16 } while (i < bytes)`, with `a` at address 0. */
const BODY = [
  [1, 1, I32],
  [LOOP, NO_RESULT],
  [GET, C, GET, I, ADD],
  [GET, I, ...LOAD_4],
  [GET, B, GET, I, ADD, ...LOAD_4],
  [...ADD_4, ...STORE_4],
  [GET, I, CONSTANT, 16, ADD, TEE, I],
  [GET, BYTES, LESS, BRANCH_IF, 0],
  [END, END],
].flat();

const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
const name = (text: string): number[] => sized([...Buffer.from(text)]);
const sectionOfOne = (id: number, entry: number[]): number[] => [id, ...sized([1, ...entry])];

/** The header, then the function's type, the imported memory, the function, its export and its code. */
const MODULE = [
  [...Buffer.from('\0asm'), 1, 0, 0, 0],
  sectionOfOne(1, [0x60, ...sized([I32, I32, I32]), 0]),
  sectionOfOne(2, [...name('host'), ...name('memory'), 2, 0, 0]),
  sectionOfOne(3, [0]),
  sectionOfOne(7, [...name('add'), 0, 0]),
  sectionOfOne(10, sized(BODY)),
].flat();

const PAGE_BYTES = 2 ** 16;
const MAX_ELEMENTS = 2 ** 28;

/** Vectors a whole number of pages apart would map to the same cache sets. */
const STAGGER_BYTES = 1088;

/** TypeScript declares WebAssembly only in its DOM library, which Node code does not load. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { add: (...addresses: number[]) => void } };
};

let compiled: object | undefined;

interface HostVectors extends Record<'a' | 'b' | 'c', Float32Array> {
  add: () => void;
}

export function hostVectors(n: number): HostVectors {
  if (n > MAX_ELEMENTS) throw new Unsupported('The host loop takes at most 2^28 elements.');
  const pitch = roundUp(4 * n, 64) + STAGGER_BYTES;
  const memory = new WebAssembly.Memory({ initial: Math.ceil((3 * pitch) / PAGE_BYTES) });
  compiled ??= new WebAssembly.Module(Uint8Array.from(MODULE));
  const { add } = new WebAssembly.Instance(compiled, { host: { memory } }).exports;
  const [a, b, c] = [0, 1, 2].map((at) => new Float32Array(memory.buffer, at * pitch, n));
  return { a, b, c, add: () => add(pitch, 2 * pitch, 4 * n) };
}
