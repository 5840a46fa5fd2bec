// The float64 transform that results are checked against. It shares nothing with the generator:
// it is radix 2, decimated in frequency, with its own roots.

/** Lines gathered together, so that a strided axis uses whole cache lines. */
const BUNDLE = 8;
const SMALL = 256;

const rootTables = new Map<number, Float64Array>();

function rootsOf(n: number): Float64Array {
  let roots = rootTables.get(n);
  if (roots) return roots;
  roots = new Float64Array(n);
  for (let k = 0; k < n / 2; k++) {
    roots[2 * k] = Math.cos((2 * Math.PI * k) / n);
    roots[2 * k + 1] = -Math.sin((2 * Math.PI * k) / n);
  }
  if (n <= 2 ** 20) rootTables.set(n, roots);
  return roots;
}

function butterflies(z: Float64Array, from: number, to: number, n: number, roots: Float64Array): void {
  for (let start = from; start < to; start += 2 * n) {
    for (let k = 0, a = start, b = start + n; k < n; k += 2, a += 2, b += 2) {
      const re = z[a] - z[b];
      const im = z[a + 1] - z[b + 1];
      z[a] += z[b];
      z[a + 1] += z[b + 1];
      z[b] = re * roots[k] - im * roots[k + 1];
      z[b + 1] = re * roots[k + 1] + im * roots[k];
    }
  }
}

/** Depth first, so that most of the work is in cache. It leaves the points in bit-reversed order. */
function decimate(z: Float64Array, from: number, n: number, tables: Float64Array[]): void {
  if (n <= SMALL) {
    for (let size = n; size > 1; size >>= 1) butterflies(z, from, from + 2 * n, size, tables[31 - Math.clz32(size)]);
    return;
  }
  butterflies(z, from, from + 2 * n, n, tables[31 - Math.clz32(n)]);
  decimate(z, from, n >> 1, tables);
  decimate(z, from + n, n >> 1, tables);
}

function unscramble(z: Float64Array): void {
  const n = z.length >> 1;
  for (let i = 0, j = 0; i < n - 1; i++) {
    for (let part = 0; i < j && part < 2; part++) {
      const kept = z[2 * i + part];
      z[2 * i + part] = z[2 * j + part];
      z[2 * j + part] = kept;
    }
    let bit = n >> 1;
    for (; j & bit; bit >>= 1) j ^= bit;
    j |= bit;
  }
}

function conjugate(z: Float64Array, scale: number): void {
  for (let i = 0; i < z.length; i += 2) {
    z[i] *= scale;
    z[i + 1] *= -scale;
  }
}

/** Transforms one line of interleaved complex numbers in place. The inverse divides by its length. */
export function lineTransform(n: number): (line: Float64Array, isInverse: boolean) => void {
  const tables = Array.from({ length: Math.log2(n) + 1 }, (_, bits) => rootsOf(2 ** bits));
  return (line, isInverse) => {
    if (isInverse) conjugate(line, 1);
    decimate(line, 0, n, tables);
    unscramble(line);
    if (isInverse) conjugate(line, 1 / n);
  };
}

function moveBundle(
  z: Float64Array,
  start: number,
  stride: number,
  lines: Float64Array,
  n: number,
  isOutward: boolean,
): void {
  const count = lines.length / (2 * n);
  for (let point = 0; point < n; point++) {
    for (let line = 0, i = 2 * (start + point * stride), j = 2 * point; line < count; line++, i += 2, j += 2 * n) {
      if (isOutward) {
        lines[j] = z[i];
        lines[j + 1] = z[i + 1];
      } else {
        z[i] = lines[j];
        z[i + 1] = lines[j + 1];
      }
    }
  }
}

/** Lets `update` change each line of `n` points along the axis whose neighbours lie `stride` apart. */
export function updateLines(z: Float64Array, n: number, stride: number, update: (line: Float64Array) => void): void {
  if (stride === 1) {
    for (let start = 0; start < z.length; start += 2 * n) update(z.subarray(start, start + 2 * n));
    return;
  }
  const count = Math.min(BUNDLE, stride);
  const bundle = new Float64Array(2 * n * count);
  const lines = Array.from({ length: count }, (_, line) => bundle.subarray(2 * n * line, 2 * n * (line + 1)));
  for (let outer = 0; outer < z.length / 2; outer += n * stride) {
    for (let start = outer; start < outer + stride; start += count) {
      moveBundle(z, start, stride, bundle, n, true);
      for (const line of lines) update(line);
      moveBundle(z, start, stride, bundle, n, false);
    }
  }
}

/** `size` has x first; whatever follows one transform's points is the next of the batch. */
export function referenceTransform(z: Float64Array, size: number[], isInverse: boolean): void {
  let stride = 1;
  for (const n of size) {
    const transform = lineTransform(n);
    updateLines(z, n, stride, (line) => transform(line, isInverse));
    stride *= n;
  }
}
