// The users' experiments that the suite runs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SAXPY = `#define float1 float
#define JOIN(a, b) a##b
#define VECTOR(width) JOIN(float, width)
__kernel void saxpy(float a, __global const VECTOR(WIDTH) *x, __global VECTOR(WIDTH) *y) {
  size_t i = get_global_id(0);
  y[i] = a * x[i] + y[i];
}
`;

/** Gives the paths of the experiment and of its kernel. */
export function writeSaxpy(folder: string, n: number): { file: string; source: string } {
  const [file, source] = ['saxpy.yaml', 'saxpy.cl'].map((name) => join(folder, name));
  writeFileSync(source, SAXPY);
  writeFileSync(
    file,
    `source: saxpy.cl
values: { n: ${n} }
defines: { WIDTH: [1, 2, 4] }
global: [n // WIDTH]
args:
  a: 2.5
  x: { type: float, shape: [n], fill: random }
  y: { type: float, shape: [n], fill: random, use: inout }
expect: { y: "a * x[i] + y[i]" }
bytes: 12 * n
`,
  );
  return { file, source };
}

/** Cases of a thousand floats, which all share one build. */
export function writeTiny(folder: string, cases: number): string {
  const file = join(folder, 'tiny.yaml');
  writeFileSync(
    join(folder, 'tiny.cl'),
    '__kernel void scale(float a, __global const float *x, __global float *y) { y[get_global_id(0)] = a * x[get_global_id(0)]; }\n',
  );
  writeFileSync(
    file,
    `source: tiny.cl
values: { n: 1024, a: "range(1, ${cases + 1})" }
global: [n]
args: { x: { shape: [n], fill: random }, y: { shape: [n] } }
expect: { y: "a * x[i]" }
`,
  );
  return file;
}
