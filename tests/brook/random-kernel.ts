// Random well-typed kernels, with the experiments that run them.
import { hash32 } from '../../app/arrays/random.ts';
import { LAYOUTS } from '../../app/model/workloads/layouts.ts';
import { series } from './support.ts';

const nameOf = ({ scalar, width }) => scalar + (width > 1 ? width : '');
const isReal = ({ scalar }) => scalar === 'float' || scalar === 'double';

export function randomKernel(seed) {
  let drawn = 0;
  const below = (count) => (hash32(drawn++, seed) >>> 0) % count;
  const pick = (...items) => items[below(items.length)];
  const either = (...makers) => pick(...makers)();
  const real = pick('float', 'float', 'double');
  const widthFor = (scalar) => pick(1, 1, 2, ...(scalar === 'double' ? [] : [3, 4]));
  const anyType = (scalar = pick('float', real, real, 'int', 'uint')) => ({ scalar, width: widthFor(scalar) });
  const known = series(4, (at) => ({
    name: ['min', 'step', 'local', 'size'][at],
    type: anyType(at === 3 ? pick('short', 'uchar') : undefined),
  }));
  const inputs = [...known];
  known.push({ name: 'scale', type: { scalar: 'float', width: 2 } });
  const swizzle = ({ name, type }, width) => `${name}.${series(width, () => 'xyzw'[below(type.width)]).join('')}`;

  function value(type, depth) {
    const { scalar, width } = type;
    const [a, b, c] = series(3, () => () => value(type, depth - 1));
    const one = (kind) => value({ scalar: kind, width: 1 }, depth - 1);
    const cast = (text) => `(${nameOf(type)})(${text})`;
    if (depth <= 0) {
      const usable = known.filter((each) => isReal(type) || !isReal(each.type));
      const literal = () => (isReal(type) ? pick('0.5f', '1.7', '3', '.25e1') : String(below(9)));
      const variable = () => swizzle(pick(...usable), width);
      return cast(
        either(
          variable,
          variable,
          variable,
          literal,
          () => `instance().${series(width, () => pick('x', 'y', 'z')).join('')}`,
        ),
      );
    }
    const common = [
      () => `(${a()} ${pick('+', '-')} ${b()})`,
      () => `(${one(real)} ${pick('<', '>=')} ${one('float')} ${pick('&&', '||')} ${one('int')} ? ${a()} : ${b()})`,
      () => `${pick('min', 'max')}(${a()}, ${b()})`,
      () => `${pick('abs', 'sign', '- ')}(${a()})`,
      () => `${nameOf(type)}(${series(width, () => one(scalar)).join(', ')})`,
      () => cast(`${value({ scalar: real, width }, depth - 1)} ${pick('<', '!=', '>')} ${one('float')}`),
      () => cast(`table[${one('int')}][${one(real)}]`.replace(/^/, isReal(type) ? '' : '9 * ')),
    ];
    if (!isReal(type))
      return either(
        ...common,
        () => `(${a()} % 50 * (${b()} % 50))`,
        () => `(${a()} ${pick('/', '%')} (${b()} & 7 | 1))`,
        () => `(${a()} ${pick('&', '|', '^', '>>')} ~${b()})`,
        () => `((${a()} & 15) << (${one('int')} & 3))`,
        () => cast(`clamp(${value({ scalar: real, width }, depth - 1)}, 0, 99)`),
        () => cast(`!${a()}`),
      );
    const pair = () => value({ scalar, width: 2 }, depth - 1);
    return either(
      ...common,
      () => `${a()} * ${b()}`,
      () => `(${a()} * ${one(scalar)} - ${c()})`,
      () => `(${a()} / (abs(${b()}) + 0.3f))`,
      () => `${pick('sin', 'cos', 'atan', 'tanh', 'floor', 'ceil', 'round', 'frac')}(${a()})`,
      () => `${pick('sqrt', 'rsqrt', 'log', 'log2')}(abs(${a()}) + 0.1f)`,
      () => `${pick('exp', 'asin', 'acos', 'tan')}(0.9f * cos(${a()}))`,
      () =>
        either(
          () => `lerp(${a()}, ${b()}, ${c()})`,
          () => `clamp(${a()}, ${b()}, ${c()})`,
          () => `fmod(${a()}, 1.3f)`,
          () => `pow(abs(${a()}) + 0.5f, sin(${b()}))`,
        ),
      () =>
        cast(
          either(
            () => `dot(${pair()}, ${pair()})`,
            () => `normalize(abs(${pair()}) + 1).y`,
            () => `cross(${value({ scalar: 'float', width: 3 }, 0)}, float3(1, 2, ${one('float')})).x`,
          ),
        ),
      () => cast(`helper(${one('float')}, table)`),
    );
  }

  const outputs = series(3, (at) => ({ name: `result${at}`, type: anyType() }));
  const writable = [...outputs];
  function statement(depth) {
    const { name, type } = pick(...writable);
    const lanes =
      [...'xyzw'.slice(0, type.width)]
        .filter(() => below(2))
        .reverse()
        .join('') || 'x';
    const plain = [
      () => `${name} ${pick('=', '+=', '-=')} ${value(type, 2)};`,
      () => `${name}.${lanes} = ${value({ ...type, width: lanes.length }, 2)};`,
      () => pick(`${name}++;`, `--${name}.x;`, `bump(${name}.x);`),
    ];
    if (depth === 0) return either(...plain);
    return either(
      ...plain,
      () => `if (${value(anyType(), 1)} > 1) ${statement(depth - 1)} else { ${statement(depth - 1)} }`,
      () =>
        `for (int k = 0; k < 3; k++) { if (${value(anyType('int'), 1)} == k) ${pick('break', 'continue')}; ${statement(depth - 1)} }`,
      () => `{ int k = 2; do { ${statement(depth - 1)} } while (k--); }`,
    );
  }
  const locals = series(2, (at) => {
    const local = { name: `half${at}x`, type: anyType() };
    const line = `${nameOf(local.type)} ${local.name} = ${value(local.type, 3)};`;
    known.push(local);
    writable.push(local);
    return line;
  });
  const body = [
    ...locals,
    ...series(3, () => statement(2)),
    ...outputs.map(({ name, type }) => `${name} += ${value(type, 3)};`),
  ];
  const parameters = [
    ...inputs.map(({ name, type }) => `${nameOf(type)} ${name}<>`),
    ...outputs.map(({ name, type }) => `out ${nameOf(type)} ${name}<>`),
  ];
  const shape = pick([1 + below(300)], [1 + below(20), 1 + below(40)], [2, 1 + below(9), 1 + below(20)]);
  const inputShape = () => (below(5) > 0 ? shape : shape.map(() => 1 + below(12)));
  return {
    source: `
      kernel float helper(float x<>, float t[][]) { if (x > 2) return t[float2(x, 1) + 1]; return x * 3; }
      kernel void bump(out float x<>) { x = floor(abs(fmod(x, 64))) + 1; }
      kernel void subject(float2 scale, float table[][], ${parameters.join(', ')}) {\n${body.join('\n')}\n}`,
    spec: {
      kernel: 'subject',
      args: {
        scale: [1.5, -0.3],
        table: { shape: [5, 6] },
        ...Object.fromEntries(
          inputs.map(({ name, type }) => [
            name,
            { shape: inputShape(), fill: isReal(type) ? '6 * random() - 2' : 'random' },
          ]),
        ),
        ...Object.fromEntries(outputs.map(({ name }) => [name, { shape, fill: below(4) === 0 ? 3 : undefined }])),
      },
    },
    params: { layout: pick(...LAYOUTS), width: pick('auto', 1, 2, 4), group: pick('auto', 'auto', '3x5') },
  };
}
