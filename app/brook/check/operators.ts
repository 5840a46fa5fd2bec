import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import type { Arithmetic, Comparison, Expression } from '../tree.ts';
import { areSame, INT, isFloating, nameOf, vector, type Vector } from '../types.ts';
import { commonType, comparedWithZero, convert, truth } from './conversions.ts';

const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];

function requireWhole(operator: string, type: Vector, place: Place): void {
  if (isFloating(type)) throw new BrookError(place, `${operator} takes integers, not ${nameOf(type)}.`);
}

export function unary(operator: string, operand: Expression, place: Place): Expression {
  if (operator === '!') return comparedWithZero(operand, '==');
  const type = commonType([operand], place);
  const of = convert(operand, type);
  if (operator === '~') requireWhole(operator, type, place);
  return operator === '-' || operator === '~' ? { kind: 'unary', operator, of, type, place } : of;
}

export function binary(operator: string, first: Expression, second: Expression, place: Place): Expression {
  let type = commonType([first, second], place);
  if (operator === '&&' || operator === '||') {
    const [left, right] = [first, second].map((operand) => comparedWithZero(operand, '!='));
    return type.width > 1
      ? binary(operator[0], left, right, place)
      : { kind: 'logical', operator, left, right, type: INT, place };
  }
  if (/^([&|^]|<<|>>)$/.test(operator)) requireWhole(operator, type, place);
  if (operator === '<<' || operator === '>>') type = vector(commonType([first], place).scalar, type.width);
  const [left, right] = [convert(first, type), convert(second, type)];
  if (COMPARISONS.includes(operator))
    return { kind: 'compare', operator: operator as Comparison, left, right, type: vector('int', type.width), place };
  if (operator === '%' && isFloating(type))
    return { kind: 'intrinsic', name: 'fmod', args: [left, right], type, place };
  return { kind: 'arithmetic', operator: operator as Arithmetic, left, right, type, place };
}

export function choice(test: Expression, then: Expression, otherwise: Expression): Expression {
  const { place } = test;
  const type = areSame(then.type, otherwise.type) ? then.type : commonType([then, otherwise], then.place);
  return {
    kind: 'choice',
    test: truth(test),
    then: convert(then, type),
    otherwise: convert(otherwise, type),
    type,
    place,
  };
}

export function sequence(parts: Expression[]): Expression {
  const last = parts[parts.length - 1];
  return parts.length === 1 ? last : { kind: 'sequence', parts, type: last.type, place: parts[0].place };
}
