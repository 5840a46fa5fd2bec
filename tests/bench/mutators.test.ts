import { expect, test } from 'vitest';
import { drawMutants, linesOf } from '../../scripts/bench/mutants/draw.ts';
import { liveDefinitions } from '../../scripts/bench/mutants/live-code.ts';
import { applyEdit, KINDS, mutationsOf } from '../../scripts/bench/mutants/mutators.ts';

const kernelOf = (body) => `__kernel void k(__global float *a, __global float *b, int n) { ${body} }`;

function mutated(body, kind) {
  const source = kernelOf(body);
  return mutationsOf(source, liveDefinitions(source, ['k'], {}), ['k'])
    .filter((mutation) => mutation.kind === kind)
    .map((mutation) =>
      applyEdit(source, mutation)
        .replace(/^.*?\{ | \}$/g, '')
        .replace(/ +/g, ' '),
    );
}

test.each([
  ['bound', 'for (int i = 0; i < n; i++) f(i);', 'for (int i = 0; i <= n; i++) f(i);'],
  ['bound', 'for (int i = 0; i < n; i++) f(i);', 'for (int i = (0) + 1; i < n; i++) f(i);'],
  ['bound', 'f(a[n >> 1]);', 'f(a[(n >> 1) - 1]);'],
  ['index', 'f(a[y * n + x]);', 'f(a[x * n + y]);'],
  ['index', 'f(t[y][x + 1]);', 'f(t[x + 1][y]);'],
  ['index', 'f(get_global_id(0));', 'f(get_global_id(1));'],
  ['index', 'f(get_global_id(0));', 'f(get_local_id(0));'],
  ['index', 'f(p.x);', 'f(p.y);'],
  ['term', 'f(x + y * g(z - 1) - w);', 'f(x - w);'],
  ['term', 'f(x * y + z);', 'f(x + z);'],
  ['term', 's += x;', 's = x;'],
  ['tail', 'if (i < n && j) f(i);', 'if (i < (n) - 1 && j) f(i);'],
  ['tail', 'if (i) f(i); else g(i);', 'if (i) f(i); else if (0) g(i);'],
  ['barrier', 'f(1); barrier(CLK_LOCAL_MEM_FENCE);', 'f(1); (void)0;'],
  ['state', 'float s = 0.0f;', 'float s ;'],
  ['state', 'b[n] = 1;', 'b[n] += 1;'],
  ['state', 'b[n] = 1;', 'if (fabs(*(__global float *)&(b[n])) > 0) {} else b[n] = 1;'],
])('a fault of kind %s makes "%s" into "%s"', (kind, body, expected) => {
  expect(mutated(body, kind)).toContain(expected);
});

test('declarations, signs and private arrays are left alone', () => {
  expect(mutated('float t[4];', 'bound')).toEqual([]);
  expect(mutated('float *p = f(-x);', 'term')).toEqual([]);
  expect(mutated('float t[4]; t[1] = 2;', 'state')).toEqual([]);
});

test('where there is a barrier, the last group leaves, not the last work-item', () => {
  expect(mutated('f(1);', 'tail')[0]).toContain('get_global_id(0) == get_global_size(0) - 1');
  expect(mutated('barrier(0);', 'tail')[0]).toContain('get_group_id(0) == get_num_groups(0) - 1');
});

const device = { api: 'opencl', vendor: 'any' };

test('only code that the case runs is changed', () => {
  const source = [
    '#define TWICE(x) (x + x)',
    'int used(int x) { return x + 1; } // x + 2',
    'int unused(int x) { return x + 3; }',
    '__kernel void k(int x) {',
    '#if WIDE',
    '  f(x + 4);',
    '#else',
    '  f(x + 5);',
    '#endif',
    '  used(TWICE(x));',
    '}',
  ].join('\n');
  const mutants = drawMutants([{ source, options: ['-DWIDE=1'], kernels: ['k'], device }], Infinity, 1);
  const dropped = mutants.filter(({ mutation }) => mutation.kind === 'term');
  expect(dropped.map(({ mutation }) => source.slice(mutation.start, mutation.end)).sort()).toEqual([
    '+ 1',
    '+ 4',
    '+ x',
  ]);
});

test('a seed fixes the draw, the kinds take turns, and no change comes twice', () => {
  const source = kernelOf('float s = 0;\nfor (int i = 0; i < n; i++) s += a[y * n + i];\nbarrier(0);\nb[n] = s;');
  const program = { source, options: [], kernels: ['k'], device };
  const draw = (count, seed) => drawMutants([program, { ...program }], count, seed);
  expect(draw(6, 1)).toEqual(draw(12, 1).slice(0, 6));
  expect(draw(12, 2)).not.toEqual(draw(12, 1));
  expect(new Set(draw(6, 1).map(({ mutation }) => mutation.kind))).toEqual(new Set(KINDS));
  const changes = draw(Infinity, 1).map((mutant) => linesOf(mutant).join());
  expect(new Set(changes).size).toBe(changes.length);
});
