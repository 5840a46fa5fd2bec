import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { elementBytes } from '../../../app/arrays/elements.ts';
import { npyHeader, parseExactNpy } from '../../../app/arrays/files/npy.ts';
import { allFieldsOf } from '../../../app/arrays/structs/layout.ts';
import { forNumpy } from '../../../app/arrays/widen.ts';
import { TypeReader, UnreadableStruct } from '../../../app/c/structs.ts';
import { tokenize } from '../../../app/c/tokens.ts';
import { Unit } from '../../../app/c/unit.ts';
import { InputError } from '../../../app/model/errors.ts';

const SETTINGS = { seed: 18, numRuns: 200 };

const { struct: structs } = fc.letrec((tie) => ({
  struct: fc
    .array(
      fc.record({
        gap: fc.nat(3),
        extents: fc.array(fc.integer({ min: 1, max: 3 }), { maxLength: 2 }),
        type: fc.oneof(
          { maxDepth: 2 },
          fc.constantFrom('char', 'ushort', 'float', 'long').map((element) => ({ element, width: 1 })),
          tie('struct'),
        ),
      }),
      { minLength: 1, maxLength: 3 },
    )
    .map((given) => {
      let bytes = 0;
      const members = given.map(({ gap, extents, type }, at) => {
        const [offset, stride] = [bytes + gap, type.bytes ?? elementBytes(type.element)];
        bytes = offset + extents.reduce((a, b) => a * b, stride);
        return { name: `é${at}`, offset, extents, stride, type };
      });
      return { bytes: bytes + given[0].gap, members };
    }),
}));

const fileOf = (struct) =>
  Buffer.concat([npyHeader({ type: 'uchar', shape: [2, struct.bytes], struct }), Buffer.alloc(2 * struct.bytes, 7)]);

test('records are read as they were written', () => {
  fc.assert(
    fc.property(structs, (struct) => {
      const read = parseExactNpy(fileOf(struct), 'p.npy');
      expect([read.shape, allFieldsOf(read.struct)]).toEqual([[2, struct.bytes], allFieldsOf(struct)]);
    }),
    SETTINGS,
  );
});

test('a damaged header of records is refused or read, and never a crash', () => {
  fc.assert(
    fc.property(structs, fc.nat(), fc.constantFrom(...'[](),\'"9-Vf '), (struct, at, letter) => {
      const file = fileOf(struct);
      file.write(letter, 10 + (at % (file.indexOf('}') - 10)));
      try {
        const { shape, data } = parseExactNpy(file, 'p.npy');
        expect(data.length).toBe(shape.reduce((a, b) => a * b));
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
    SETTINGS,
  );
});

test('a field of bfloat16 is saved as a float', () => {
  const member = (name, offset, element) => ({ name, offset, extents: [], stride: 2, type: { element, width: 1 } });
  const struct = { bytes: 4, members: [member('n', 0, 'short'), member('x', 2, 'bfloat16')] };
  const bytes = new Uint8Array(Uint16Array.of(7, 0x3fc0).buffer);
  const saved = forNumpy({ type: 'uchar', shape: [1, 4], struct, scan: (visit) => visit(bytes) });
  const chunks = [];
  saved.scan((chunk) => chunks.push(chunk));
  const data = Buffer.concat(chunks);
  expect([saved.shape, data.readInt16LE(0), data.readFloatLE(2)]).toEqual([[1, 6], 7, 1.5]);
});

const read = (source) => new TypeReader(new Unit(tokenize(source)), { members: 64, nesting: 4 }).read(tokenize('S'));

test('any declarations give members or a reason, and limits end a struct that holds itself', () => {
  const words = fc.constantFrom(
    ...'struct union enum typedef using S T int a b : = { } { } ; ; , * [ ] 2 ( )'.split(' '),
  );
  fc.assert(
    fc.property(fc.array(words, { maxLength: 40 }), (source) => {
      try {
        expect(read(`struct S { ${source.join(' ')} };`).rank).toBeGreaterThanOrEqual(0);
      } catch (error) {
        expect(error).toBeInstanceOf(UnreadableStruct);
      }
    }),
    { ...SETTINGS, numRuns: 1000 },
  );
  expect(() => read('struct S { struct S inner; };')).toThrow('nests over 4 deep');
  expect(() => read('struct T { int a, b, c, d, e, f, g, h; }; struct S { T a, b, c, d, e, f, g, h; };')).toThrow(
    'over 64 fields',
  );
});
