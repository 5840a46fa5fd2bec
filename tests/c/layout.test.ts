import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { VECTOR_TYPES, vectorBytes } from '../../app/arrays/elements.ts';
import { structLayout } from '../../app/c/layout.ts';
import { benchOn } from '../support/backends.ts';
import { cpu } from '../support/devices.ts';
import { project, run } from '../experiment/support.ts';

const bench = benchOn(cpu);
const TYPES = [...VECTOR_TYPES.keys()].filter((name) => !name.startsWith('half'));

test("random structs have the compiler's sizes, alignments and offsets", async () => {
  const member = fc.record({
    pick: fc.nat(),
    isStruct: fc.nat(4).map((n) => n === 0),
    count: fc.constantFrom(1, 1, 3),
  });
  const structs = await fc.sample(fc.array(member, { minLength: 1, maxLength: 6 }), { seed: 15, numRuns: 100 });
  const [layouts, definitions, questions] = [[], [], []];
  structs.forEach((members, at) => {
    const types = members.map(({ pick, isStruct }) => {
      if (isStruct && at > 0) return { name: `S${pick % at}`, ...layouts[pick % at] };
      const name = TYPES[pick % TYPES.length];
      const bytes = vectorBytes(VECTOR_TYPES.get(name));
      return { name, bytes, alignment: bytes };
    });
    layouts.push(
      structLayout(types.map(({ bytes, alignment }, m) => ({ bytes: bytes * members[m].count, alignment }))),
    );
    const fields = types.map(({ name }, m) => `${name} m${m}[${members[m].count}];`);
    definitions.push(`typedef struct { ${fields.join(' ')} } S${at};`);
    questions.push(
      `sizeof(S${at})`,
      `__alignof__(S${at})`,
      ...types.map((_, m) => `__builtin_offsetof(S${at}, m${m})`),
    );
  });
  const memory = bench.bufferOf(new Int32Array(questions.length));
  const answers = questions.map((question, at) => `answers[${at}] = ${question};`);
  bench.run(
    `${definitions.join('\n')}\nkernel void k(global int *answers) { ${answers.join('\n')} }`,
    [{ memory }],
    [1],
  );
  expect(bench.read(memory, Int32Array)).toEqual(
    layouts.flatMap(({ bytes, alignment, offsets }) => [bytes, alignment, ...offsets]),
  );
});

test('a proposal reads through macros and conditions, and fills every field of a struct', async () => {
  const source = `#define ROWS (1 + 1u)
typedef unsigned char byte;
enum Mode { SLOW, FAST };
struct Ray { byte depth; float3 from, to; };
typedef struct { byte flag; struct Ray rays[ROWS]; short2 table[ROWS][3]; enum Mode mode; struct { long id; } last; } Scene;
#define KERNEL(name, ...) kernel void name(__VA_ARGS__)
int row(void) { return get_global_id(1); }
#if ROWS > 1u && !(-1 < 0u)
KERNEL(trace, Scene s, enum Mode mode, global int *out) {
  int isRight = s.flag + s.rays[1].depth + (s.rays[1].to.z > 0) + s.table[1][2].y + s.mode + s.last.id + mode == 7;
  // Anything else writes outside the buffer.
  out[isRight ? row() * get_global_size(0) + get_global_id(0) : -1] = 1;
}
#endif`;
  const { json, stderr } = await run(project({ 'k.cl': source }));
  expect(stderr).toContain('512 x 512 work-items');
  expect(json.results[0]).toMatchObject({ status: 'ok' });
});
