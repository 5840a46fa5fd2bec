// Which array an access is to. A buffer is known by its address. Oclgrind places the source's own arrays and local
// memory in no fixed order, so those are known by what the source says at the place of the access.
import { product, VECTOR_TYPES } from '../../../arrays/elements.ts';
import { parametersIn, type Declaration } from '../../../c/declarations.ts';
import { openclKernels } from '../../../c/kernels.ts';
import { ASSIGNMENT, closerOf, has, openerOf, splitAtCommas, type Token } from '../../../c/tokens.ts';
import { numberOf, type Unit } from '../../../c/unit.ts';
import { sizeOf } from '../../source/sizes.ts';
import { addressOf, type Access, type Address, type LoggedLaunch, type Space } from './log.ts';

export interface NamedArray {
  name: string;
  /** Slowest first, and empty for a single value. Absent where only the name is known. */
  shape?: number[];
  valueBytes?: number;
}

/** Pointers are followed to what they were made from no deeper than this. */
const MAX_DEPTH = 8;

function shapeOf({ extents, initialiser }: Declaration): number[] {
  const listed = (): number => splitAtCommas(initialiser.slice(1, -1)).filter((item) => item.length > 0).length;
  const isListed = extents.length === 1 && extents[0].length === 0 && initialiser.at(0)?.text === '{';
  return isListed ? [listed()] : extents.map((extent) => numberOf(extent) ?? NaN);
}

const isPointer = ({ type }: Declaration, unit: Unit): boolean => unit.resolved(type).includes('*');

function spaceOf({ type, scope }: Declaration, unit: Unit): Space {
  const words = unit.resolved(type).join(' ');
  if (/\b(__)?local\b/.test(words)) return 'local';
  return scope !== null || /\b(__)?(global|constant)\b/.test(words) ? 'global' : 'private';
}

function fromPointer({ name, bytes, valueBytes }: LoggedLaunch['pointers'][number]): NamedArray {
  return { name, shape: [Math.floor(bytes / (valueBytes ?? 1))], valueBytes: valueBytes ?? 1 };
}

/** The arrays of one kernel. A token is given by its index. */
export class ArrayFinder {
  private readonly unit: Unit;
  private readonly kernel: Declaration | undefined;
  private readonly pointers: LoggedLaunch['pointers'];
  private readonly variables: Declaration[];

  constructor(unit: Unit, kernel: string, launches: LoggedLaunch[]) {
    this.unit = unit;
    this.kernel = openclKernels(unit).find(({ name }) => name === kernel)?.declaration;
    this.pointers = launches.filter((launch) => launch.kernel === kernel).flatMap((launch) => launch.pointers);
    // A statement such as `return a[i]` passes for a declaration, but has no type.
    const isTyped = (each: Declaration): boolean =>
      VECTOR_TYPES.has(unit.baseOf(each)) || unit.membersOf(each) !== null;
    this.variables = unit.declarations.filter(
      (each) => !each.function && !has(each.type, /^typedef$/) && isTyped(each),
    );
  }

  /** Without an address, it may be in any memory. */
  find({ place }: Access, { space, block }: Partial<Address> = {}): NamedArray | null {
    const { tokens } = this.unit;
    // All of a macro's tokens have the place of its use, and this is the first.
    const at = tokens.findIndex((each) => each.place.line === place?.line && each.place.column >= place.column);
    const names = at < 0 ? [] : this.namesAt(at);
    const bound = this.pointers.filter(
      ({ address }) => space === 'global' && address && addressOf(space, BigInt(address)).block === block,
    );
    // Steps may give one buffer to several parameters.
    if (bound.length > 0) return fromPointer(bound.find(({ name }) => name === names[0]) ?? bound[0]);
    if (names.length === 0) return null;
    // A macro or a built-in function may touch any of the arrays that it names.
    const isIndirect = tokens[at + 1]?.text === '(' || tokens[at + 1]?.place.column === tokens[at].place.column;
    const traced = (space && isIndirect ? names : names.slice(0, 1)).map((name) => this.trace(name, at, space));
    return traced.find((array) => array !== null) ?? { name: names[0] };
  }

  /** The array that a name stands for, through pointers and helpers' parameters. Null where it may be several. */
  private trace(name: string | undefined, at: number, space?: Space, depth = 0): NamedArray | null {
    if (name === undefined || depth > MAX_DEPTH) return null;
    const { tokens, declarations } = this.unit;
    const around = declarations.findLast((each) => each.function?.body && each.start <= at && at < each.end);
    const { open = 0, close = 0 } = around?.function ?? {};
    const position = parametersIn(tokens.slice(open + 1, close)).findIndex((each) => each.name?.text === name);
    const variable = this.variables.findLast(
      (each) =>
        each.name?.text === name && each.start <= at && (each.scope === null ? each.start > close : position < 0),
    );
    if (variable && !isPointer(variable, this.unit)) {
      const own = spaceOf(variable, this.unit);
      return own === (space ?? own) && (own !== 'private' || variable.extents.length > 0)
        ? this.declared(variable)
        : null;
    }
    const isReassigned = tokens
      .slice(close, around?.end)
      .some(({ text }, index, body) => text === name && body[index + 1]?.text === '=' && body[index - 1]?.text !== '*');
    if (isReassigned || has(variable?.initialiser ?? [], /^\?$/)) return null;
    if (variable) return this.trace(namesIn(variable.initialiser)[0], variable.start, space, depth + 1);
    if (!around || position < 0) return null;
    if (around === this.kernel) {
      const pointer = this.pointers.find(
        (each) => each.name === name && (!space || (space === 'local' && !each.address)),
      );
      return pointer ? fromPointer(pointer) : null;
    }
    const given = this.callsOf(around).map((call) => {
      const argument = splitAtCommas(tokens.slice(call + 2, closerOf(tokens, call + 1)))[position] ?? [];
      return this.trace(namesIn(argument)[0], call, space, depth + 1);
    });
    return given.every((array) => array?.name === given[0]?.name) ? (given[0] ?? null) : null;
  }

  /** Those in other kernels are left out. */
  private callsOf({ name }: Declaration): number[] {
    const others = openclKernels(this.unit).filter(({ declaration }) => declaration !== this.kernel);
    const callers = this.unit.declarations.filter((each) => !others.some(({ declaration }) => declaration === each));
    return callers.flatMap(({ function: caller, end }) => {
      const body = caller?.body ?? end;
      return this.unit.tokens.slice(body, end).flatMap(({ text }, at) => (text === name?.text ? body + at : []));
    });
  }

  private declared(variable: Declaration): NamedArray {
    const [name, shape] = [variable.name?.text ?? '', shapeOf(variable)];
    const bytes = sizeOf(variable, this.unit)?.bytes ?? NaN;
    const isKnown = bytes * product(shape) > 0 && !this.unit.resolved(variable.type).includes('[]');
    return isKnown ? { name, shape, valueBytes: bytes } : { name };
  }

  /** The names in an access, the likeliest to be its array first. Clang places a store at its operator. */
  private namesAt(at: number): string[] {
    const { tokens } = this.unit;
    const isPostfix = /^(\+\+|--)$/.test(tokens[at].text) && /^[\])\w]/.test(tokens[at - 1]?.text ?? '');
    let start = ASSIGNMENT.test(tokens[at].text) || isPostfix ? openerOf(tokens, at - 1) : at;
    // Back over subscripts and members, to what they belong to.
    while (start > 0 && (/^(\[|\.|->)$/.test(tokens[start].text) || isMemberAt(tokens, start)))
      start = openerOf(tokens, start - 1);
    const end = tokens.findIndex(({ text }, index) => index >= at && /^[;{}]$/.test(text));
    return namesIn(tokens.slice(Math.max(0, start), end < 0 ? undefined : end));
  }
}

/** Without functions, members and the words of a cast. */
function namesIn(tokens: Token[]): string[] {
  const isOfType = (text: string): boolean =>
    VECTOR_TYPES.has(text) || /^((__)?(global|local|constant|private)|const|volatile|unsigned|struct|void)$/.test(text);
  return tokens
    .filter(
      ({ kind, text }, at) =>
        kind === 'name' && !isOfType(text) && tokens[at + 1]?.text !== '(' && !isMemberAt(tokens, at),
    )
    .map(({ text }) => text);
}

const isMemberAt = (tokens: Token[], at: number): boolean => /^(\.|->)$/.test(tokens[at - 1]?.text ?? '');
