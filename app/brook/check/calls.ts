import type { Token } from '../../c/tokens.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { plural } from '../../model/format.ts';
import { sum } from '../../model/lists.ts';
import { BrookError, unknown } from '../error.ts';
import { ARITIES, voutsOf, type Expression, type Kernel, type Variable } from '../tree.ts';
import { areSame, declaredName, nameOf, vector, type ValueType } from '../types.ts';
import { hold, position } from './access.ts';
import { assign, writableRoot } from './assignments.ts';
import { convert, vectorOf } from './conversions.ts';
import { instanceInGroup } from './groups.ts';
import { DERIVED, intrinsic, isIntrinsic } from './intrinsics.ts';
import { sequence } from './operators.ts';
import type { Scope } from './scope.ts';

/** `float4(a, b, c, d)` or `{a, b}`. */
export function construct(type: ValueType, given: Expression[], place: Place): Expression {
  if (type.kind === 'struct') {
    const { fields } = type;
    if (given.length !== fields.length)
      throw new BrookError(place, `${type.name} has ${fields.length} fields, not ${given.length}.`);
    return { kind: 'construct', parts: given.map((part, at) => convert(part, fields[at].type)), type, place };
  }
  if (given.length === 1) return convert(given[0], type);
  const widths = given.map((part) => vectorOf(part).width);
  const count = sum(widths);
  if (count !== type.width) throw new BrookError(place, `${nameOf(type)} takes ${type.width} numbers, not ${count}.`);
  return {
    kind: 'construct',
    parts: given.map((part, at) => convert(part, vector(type.scalar, widths[at]))),
    type,
    place,
  };
}

function requireGather(arg: Expression, { name, type, extents }: Variable): void {
  const given = arg.kind === 'variable' && arg.variable;
  if (given && given.role === 'scatter')
    throw new BrookError(arg.place, 'A scatter output cannot be passed to a sub-kernel.');
  if (
    !given ||
    given.role !== 'gather' ||
    declaredName(given.type) !== declaredName(type) ||
    given.extents.length !== extents.length
  )
    throw new BrookError(
      arg.place,
      `${name} takes a gather declared as ${declaredName(type)} ${name}${'[]'.repeat(extents.length)}.`,
    );
}

/** Each `out` argument of the call becomes a whole variable of the parameter's own type, and no two the same. */
function subKernel(kernel: Kernel, given: Expression[], place: Place, scope: Scope): Expression {
  const [before, after, passed] = [[] as Expression[], [] as Expression[], new Set<Variable>()];
  const args = kernel.parameters.map((parameter, at) => {
    const arg = given[at];
    if (parameter.role === 'gather') requireGather(arg, parameter);
    if (parameter.role === 'gather') return arg;
    if (parameter.role !== 'output' && parameter.role !== 'accumulator') return convert(arg, parameter.type);
    if (writableRoot(arg).kind === 'element' || (arg.kind === 'variable' && arg.variable.role === 'scatter'))
      throw new BrookError(arg.place, 'A scatter output cannot be passed to a sub-kernel.');
    if (arg.kind === 'variable' && areSame(arg.type, parameter.type)) {
      if (passed.has(arg.variable)) throw new BrookError(arg.place, `${arg.variable.name} is given for two outputs.`);
      passed.add(arg.variable);
      return arg;
    }
    const { held, store } = hold(convert(arg, parameter.type), scope);
    before.push(store);
    after.push(assign(arg, '', held, place, scope));
    return held;
  });
  const called: Expression = { kind: 'call', kernel, args, type: kernel.result, place };
  if (after.length === 0) return called;
  if (kernel.result.kind === 'void') return { ...sequence([...before, called, ...after]), type: kernel.result };
  const { held, store } = hold(called, scope);
  return sequence([...before, store, ...after, held]);
}

/** What makes a kernel one that only the host can run. */
function launchOnlyDeed(kernel: Kernel): string | null {
  if (kernel.kind === 'scatter') return 'scatters';
  if (voutsOf(kernel).length > 0) return 'has a vout';
  if (kernel.usesGroup) return 'works in groups';
  return kernel.saved.size > 0 ? 'discards' : null;
}

export function call(token: Token, parseArguments: () => Expression[], scope: Scope): Expression {
  const { text, place } = token;
  const [caller, kernel] = [scope.kernel, scope.earlier.get(text)];
  const exactly = (wanted: number): Expression[] => {
    const args = parseArguments();
    if (args.length === wanted) return args;
    throw new BrookError(place, `${text} takes ${plural(wanted, 'argument')}, not ${args.length}.`);
  };
  if (kernel) {
    if ('error' in kernel) throw kernel.error;
    const deed = launchOnlyDeed(kernel);
    if (deed) throw new BrookError(place, `${text} ${deed}, so no kernel can call it.`);
    if (kernel.usesPosition) position(place, scope);
    caller.calls.add(kernel);
    caller.hasLoops ||= kernel.hasLoops;
    caller.tokenCount += kernel.tokenCount;
    return subKernel(kernel, exactly(kernel.parameters.length), place, scope);
  }
  const name = text === 'fabs' ? 'abs' : text;
  if (isIntrinsic(name) || name === 'instance') {
    const args = exactly(isIntrinsic(name) ? ARITIES[name] : 0);
    return isIntrinsic(name) ? intrinsic(name, args, place) : position(place, scope);
  }
  const derived = DERIVED.get(text);
  if (derived) return derived.build(exactly(derived.arity), place);
  if (text === 'instanceInGroup' && exactly(0)) return instanceInGroup(place, scope);
  if (text === 'push' || text === 'syncGroup')
    throw new BrookError(place, `${text} is a statement of its own, and has no value.`);
  if (text === caller.name) throw new BrookError(place, `${text} calls itself, and Brook allows no recursion.`);
  const known = [...scope.earlier.keys(), ...Object.keys(ARITIES), ...DERIVED.keys(), 'instance', 'indexof'];
  throw unknown(
    place,
    'function',
    text,
    known,
    'A kernel can call intrinsics and the kernels above it, but no host function.',
  );
}
