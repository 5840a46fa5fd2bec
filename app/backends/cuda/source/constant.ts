import { SourceError, type Token } from './tokens.ts';

type Operation = (a: bigint, b: bigint) => bigint | boolean;

/** From the loosest to the tightest. Division by zero gives zero, since `&&` may have ruled it out. */
const BINARY: Record<string, Operation | undefined>[] = [
  { '||': (a, b) => Boolean(a || b) },
  { '&&': (a, b) => Boolean(a && b) },
  { '|': (a, b) => a | b },
  { '^': (a, b) => a ^ b },
  { '&': (a, b) => a & b },
  { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
  { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
  { '<<': (a, b) => a << (b & 63n), '>>': (a, b) => a >> (b & 63n) },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => b && a / b, '%': (a, b) => b && a % b },
];
const UNARY = new Map<string, (a: bigint) => bigint>([
  ['!', (a) => BigInt(!a)],
  ['~', (a) => ~a],
  ['-', (a) => -a],
  ['+', (a) => a],
]);

const MAX_NESTING = 256;

/** The value of an integer expression without names, such as that of an `#if`. `place` takes the blame. */
export function constantValue(tokens: Token[], place: Token): bigint {
  let [at, depth] = [0, 0];
  const refuse = (): never => {
    throw new SourceError(tokens[at] ?? place, 'expected an integer constant expression');
  };
  const take = (text: string): boolean => tokens[at]?.text === text && ++at > 0;

  function nested(read: () => bigint): bigint {
    if (++depth > MAX_NESTING) throw new SourceError(place, `an expression may nest ${MAX_NESTING} deep`);
    const value = read();
    depth--;
    return value;
  }

  function operand(): bigint {
    const text = tokens[at]?.text ?? '';
    const unary = UNARY.get(text);
    const digits = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)[ul]*$/i.exec(text)?.[1];
    if (!unary && !digits && text !== '(' && !/^'.'$/.test(text)) refuse();
    at++;
    if (unary) return unary(nested(operand));
    if (digits) return BigInt(digits.replace(/^0(?=\d)/, '0o'));
    if (text !== '(') return BigInt(text.charCodeAt(1));
    const inner = nested(conditional);
    return take(')') ? inner : refuse();
  }

  function binary(level: number): bigint {
    if (level === BINARY.length) return operand();
    let value = binary(level + 1);
    for (let operation; (operation = /^\W/.test(tokens[at]?.text ?? '') && BINARY[level][tokens[at].text]);) {
      at++;
      value = BigInt(operation(value, binary(level + 1)));
    }
    return value;
  }

  function conditional(): bigint {
    const condition = binary(0);
    if (!take('?')) return condition;
    const [chosen, other] = [nested(conditional), take(':') ? nested(conditional) : refuse()];
    return condition ? chosen : other;
  }

  const value = conditional();
  return at < tokens.length ? refuse() : value;
}
