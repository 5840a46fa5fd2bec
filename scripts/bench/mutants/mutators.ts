// The faults that are put into a kernel, one at a time. They work on tokens, so some do not compile.
import { Cursor, type Edit } from './cursor.ts';
import type { Definition } from './live-code.ts';

export const KINDS = ['bound', 'index', 'term', 'tail', 'barrier', 'state'] as const;
export type Kind = (typeof KINDS)[number];

export interface Mutation extends Edit {
  kind: Kind;
}

interface Context {
  isCuda: boolean;
  hasBarriers: boolean;
  /** The token is the brace that opens a kernel. */
  opensKernel: boolean;
  /** Arrays and pointers of this function that are not in global memory. */
  ownArrays: Set<string>;
}

type Mutator = (here: Cursor, context: Context) => Edit[];

const BARRIER = /^(barrier|work_group_barrier|__syncthreads)$/;
const BELOW_SUM = /^([-+<>?:&|^=]|[<>=!]=|<<|>>|&&|\|\|)$/;
const BELOW_COMPARISON = /^([?:]|&&|\|\|)$/;

const OTHER_BOUND = new Map(Object.entries({ '<': '<=', '<=': '<', '>': '>=', '>=': '>' }));
const OTHER_PART = new Map(Object.entries({ x: 'y', y: 'x', z: 'y', re: 'im', im: 're' }));
const OTHER_ID = new Map(
  Object.entries({
    get_global_id: 'get_local_id',
    get_local_id: 'get_group_id',
    get_group_id: 'get_local_id',
    threadIdx: 'blockIdx',
    blockIdx: 'threadIdx',
  }),
);

function exchange(here: Cursor, others: Map<string, string>): Edit[] {
  const other = others.get(here.word());
  return other ? [here.replace(0, 0, other)] : [];
}

const otherComparison: Mutator = (here) => exchange(here, OTHER_BOUND);

const lateStart: Mutator = (here) => {
  if (!here.reads('for (')) return [];
  const equals = here.endOfExpression(2, /^=$/) + 1;
  if (here.word(equals) !== '=') return [];
  const end = here.endOfExpression(equals + 1);
  return [here.replace(equals + 1, end, `(${here.text(equals + 1, end)}) + 1`)];
};

const nextElement: Mutator = (here) => {
  const isDeclared = here.isName(-1) && here.isName(-2);
  if (here.word() !== '[' || isDeclared || here.word(1) === ']') return [];
  const end = here.partner(0) - 1;
  return ['+', '-'].map((sign) => here.replace(1, end, `(${here.text(1, end)}) ${sign} 1`));
};

const otherId: Mutator = (here) => exchange(here, OTHER_ID);

const otherPart: Mutator = (here) => (here.word(-1) === '.' ? exchange(here, OTHER_PART) : []);

const otherDimension: Mutator = (here) =>
  /^get_(global|local|group|num)_/.test(here.word()) && /^[012]$/.test(here.word(2))
    ? [here.replace(2, 2, here.word(2) === '1' ? '0' : '1')]
    : [];

const swappedSubscripts: Mutator = (here) => {
  if (!here.reads('] [')) return [];
  const [from, to] = [here.partner(0), here.partner(1)];
  return [here.replace(from, to, here.text(1, to) + here.text(from, 0))];
};

/** `row * n + column` becomes `column * n + row`. */
const swappedRowAndColumn: Mutator = (here) =>
  [0, 2, 4].every((at) => here.isName(at)) &&
  here.word(1) === '*' &&
  here.word(3) === '+' &&
  here.word(-1) !== '.' &&
  !/^[.([]$/.test(here.word(5))
    ? [here.replace(0, 4, `${here.word(4)} * ${here.word(2)} + ${here.word(0)}`)]
    : [];

/** Only short names, as indices have: other neighbours seldom share a type. */
const swappedArguments: Mutator = (here) =>
  /^[(,]$/.test(here.word(-1)) &&
  here.word(1) === ',' &&
  /^[),]$/.test(here.word(3)) &&
  [0, 2].every((at) => /^([a-z]|row|column)$/.test(here.word(at)))
    ? [here.replace(0, 2, `${here.word(2)}, ${here.word(0)}`)]
    : [];

const droppedTerm: Mutator = (here) =>
  /^[-+]$/.test(here.word()) && here.endsValue(-1) ? [here.replace(0, here.endOfExpression(1, BELOW_SUM), '')] : [];

const droppedFactor: Mutator = (here) => {
  const isPointer = here.word(1) === ')' || here.word(2) === '=';
  if (here.word() !== '*' || !here.endsValue(-1) || isPointer) return [];
  return [here.replace(0, here.endOfExpression(1, new RegExp(`^[*/%]$|${BELOW_SUM.source}`)), '')];
};

const droppedSum: Mutator = (here) => (/^[-+]=$/.test(here.word()) ? [here.replace(0, 0, '=')] : []);

const earlyEnd: Mutator = (here) => {
  if (!/^<=?$/.test(here.word())) return [];
  const end = here.endOfExpression(1, BELOW_COMPARISON);
  return [here.replace(1, end, `(${here.text(1, end)}) - 1`)];
};

const droppedBranch: Mutator = (here) => {
  if (here.word() === 'else') return [here.replace(0, 0, 'else if (0)')];
  return here.reads('if (') ? [here.replace(2, here.partner(1) - 1, '0')] : [];
};

/** The last work-item leaves at once, or its whole group where the others would wait for it. */
const droppedLast: Mutator = (here, { isCuda, hasBarriers, opensKernel }) => {
  if (!opensKernel) return [];
  const [id, count] = hasBarriers ? ['get_group_id', 'get_num_groups'] : ['get_global_id', 'get_global_size'];
  const isLast = [0, 1, 2].map((axis) => `${id}(${axis}) == ${count}(${axis}) - 1`).join(' && ');
  return [here.replace(0, 0, `{ if (${isCuda ? 'blockIdx.x == gridDim.x - 1' : isLast}) return;`)];
};

const droppedBarrier: Mutator = (here) =>
  BARRIER.test(here.word()) && here.word(1) === '(' ? [here.replace(0, here.partner(1), '(void)0')] : [];

const droppedInitialiser: Mutator = (here) => {
  if (here.word() !== '=') return [];
  const end = here.endOfExpression(1);
  const isZero = /^[{\s]*0(\.0*)?f?[}\s]*$/.test(here.text(1, end));
  return isZero && here.word(-3) !== '(' ? [here.replace(0, end, '')] : [];
};

/** A store to global memory adds to what is there, or is skipped where a result seems to be there. */
const staleStore: Mutator = (here, { isCuda, ownArrays }) => {
  const isIndexed = here.isName() && here.word(1) === '[';
  const isPointed = here.word() === '*' && here.isName(1);
  const last = isIndexed ? here.partner(1) : 1;
  if (!(isIndexed || isPointed) || !here.startsStatement() || here.word(last + 1) !== '=') return [];
  if (ownArrays.has(here.word(isIndexed ? 0 : 1))) return [];
  const target = here.text(0, last);
  const held = `*(${isCuda ? '' : '__global '}float *)&(${target})`;
  // The last two are right on an output that starts as NaN, which is how Weir's do.
  return [
    here.replace(last + 1, last + 1, '+='),
    here.replace(0, last + 1, `(isnan(${held}) ? (void)(${target} = 0) : (void)0), ${target} +=`),
    here.replace(0, last + 1, `if (fabs(${held}) > 0) {} else ${target} =`),
  ];
};

const MUTATORS: Record<Kind, Mutator[]> = {
  bound: [otherComparison, lateStart, nextElement],
  index: [otherId, otherPart, otherDimension, swappedSubscripts, swappedRowAndColumn, swappedArguments],
  term: [droppedTerm, droppedFactor, droppedSum],
  tail: [earlyEnd, droppedBranch, droppedLast],
  barrier: [droppedBarrier],
  state: [droppedInitialiser, staleStore],
};

function ownArraysOf({ head, body }: Definition): Set<string> {
  const wordsOf = (tokens: typeof head): string => tokens.map(({ text }) => text).join(' ');
  const arrays = wordsOf(body).matchAll(/\b(?!else |return )\w+ (\w+) \[/g);
  const isKernel = head.some(({ text }) => text === '__global__');
  const pointers = isKernel ? [] : wordsOf(head).matchAll(/[(,] (?!(?:const )?(?:__)?global )[\w ]+ \* (\w+)/g);
  return new Set([...arrays, ...pointers].map(([, name]) => name));
}

/** Every fault that these definitions of the source can be given. */
export function mutationsOf(source: string, definitions: Definition[], kernels: string[]): Mutation[] {
  const hasBarriers = definitions.some(({ body }) => body.some(({ text }) => BARRIER.test(text)));
  const isCuda = definitions.some(({ head }) => head.some(({ text }) => text === '__global__'));
  return definitions.flatMap((definition) => {
    const ownArrays = ownArraysOf(definition);
    return definition.body.flatMap((_, at) => {
      const here = new Cursor(source, definition.body, at);
      const context = { isCuda, hasBarriers, ownArrays, opensKernel: at === 0 && kernels.includes(definition.name) };
      return KINDS.flatMap((kind) =>
        MUTATORS[kind]
          .flatMap((mutator) => mutator(here, context))
          .filter(({ start, end, text }) => start < end && text !== source.slice(start, end))
          .map((change) => ({ ...change, kind })),
      );
    });
  });
}

export function applyEdit(source: string, { start, end, text }: Edit): string {
  return source.slice(0, start) + text + source.slice(end);
}
