// Instruments one function's body: each statement, branch, loop, call and access.
import { has, type Token } from '../../c/tokens.ts';
import { operandsOf, type Expr, type ExprOf, type Statement, type StatementOf } from '../../c/tree.ts';
import { lineMarker } from '../../model/line-map.ts';
import type { SiteShape } from '../sites.ts';
import { Accesses, type Uses } from './accesses.ts';
import { Arithmetic } from './arithmetic.ts';
import { BARRIER, HARMLESS, IMAGE_CALL, mathCallOf, memoryCallOf, UNEVALUATED } from './builtins.ts';
import type { Context } from './context.ts';
import { isReference, type Types } from './types.ts';

/** In the compiler's messages, a line of this file is that line of the source. */
export const MARKED_FILE = 'instrumented';

const READ: Uses = ['read'];
/** Only its address is taken. */
const NONE: Uses = [];
const BARRIER_INSTRUCTIONS = 2;

export class Body {
  private readonly context: Context;
  private readonly types: Types;
  private readonly accesses: Accesses;
  private readonly returnsReference: boolean;
  private loopLine: number | undefined;
  private switchSite: number | undefined;

  constructor(context: Context, types: Types, returnsReference: boolean) {
    this.context = context;
    this.types = types;
    this.accesses = new Accesses(context, types);
    this.returnsReference = returnsReference;
  }

  statement(node: Statement): void {
    const { rewriter, skippedLines } = this.context;
    const { line } = node.first.place;
    const isCompound =
      node.kind === 'block' ? node.form !== 'declaration' : /^(if|switch|loop|case|label)$/.test(node.kind);
    if (skippedLines.has(line) && !isCompound) this.skipped(node);
    else this.instrument(node);
    rewriter.wrap(node, `\n${lineMarker({ file: MARKED_FILE, line })}\n`);
  }

  private instrument(node: Statement): void {
    switch (node.kind) {
      case 'block':
        if (node.form === 'declaration') return this.declaration(node);
        return node.form === 'for' ? this.loop(node.body[1] as StatementOf<'loop'>, node) : this.sequence(node.body);
      case 'if':
        return this.branch(node);
      case 'loop':
        return this.loop(node);
      case 'switch':
        return this.selection(node);
      case 'unread':
        return this.skipped(node);
      case 'evaluate':
      case 'return': {
        if (!node.value) return;
        // A call that stands alone may give nothing, and whatever it gives is not read.
        const isUnread = node.kind === 'return' ? this.returnsReference : node.value.kind === 'call';
        const arithmetic = this.arithmeticOf([node.value], isUnread ? NONE : READ);
        return this.context.rewriter.wrap(node, this.workOf(node.first, arithmetic));
      }
    }
  }

  private sequence(body: Statement[]): void {
    const { rewriter, sites } = this.context;
    body.forEach((node, at) => {
      this.statement(node);
      if (node.kind !== 'case' || body[at + 1]?.kind === 'case' || this.switchSite === undefined) return;
      rewriter.wrap(node, '', ` WEIR_ARM(${sites.add(node.first, { kind: 'arm', branch: this.switchSite })});`);
    });
  }

  private skipped(node: Statement): void {
    const { rewriter, sites } = this.context;
    if (node.kind === 'block')
      for (const each of node.body) if (each.kind === 'declare') this.types.declare(each.name, each);
    const tokens = rewriter.tokensOf(node);
    const isAssembly = /^(__)?asm/.test(node.first.text);
    if (/^(typedef|using|_?[sS]tatic_assert|struct|union|enum|class|\()$/.test(node.first.text)) return;
    if (!isAssembly && !has(tokens, /^(\[|\*|->|\()$/)) return;
    const refusal = this.context.skippedLines.get(node.first.place.line);
    const text = isAssembly
      ? 'Inline assembly is not followed.'
      : `This statement could not be instrumented${refusal ? `: ${refusal}` : ''}.`;
    rewriter.wrap(node, `${sites.mark(node.first, { kind: 'unseen', text })}; `);
  }

  private arithmeticOf(values: (Expr | undefined)[], uses = READ): Arithmetic {
    const { rewriter, skippedLines } = this.context;
    const arithmetic = new Arithmetic(rewriter, this.types);
    for (const value of values) {
      if (!value || skippedLines.has(value.first.place.line)) continue;
      if (value.kind === 'assign') arithmetic.target = { text: rewriter.plain(value.left), value: value.right };
      this.expression(value, uses, arithmetic);
    }
    return arithmetic;
  }

  private workMark(token: Token, { work, literal, facts }: Arithmetic): string {
    return `WEIR_MARK(${this.context.sites.add(token, { kind: 'work', loop: this.loopLine, literal }, work)}, ${facts})`;
  }

  /** A statement that records it, if there is any. */
  private workOf(token: Token, arithmetic: Arithmetic): string {
    const { instructions, privateAccesses } = arithmetic.work;
    return instructions + privateAccesses > 0 ? `${this.workMark(token, arithmetic)}; ` : '';
  }

  /** Integer work rides on the site, which spares an event. Other work gives a further mark. */
  private siteWith(token: Token, shape: SiteShape, arithmetic: Arithmetic): [site: number, more: string] {
    const { sites } = this.context;
    arithmetic.work.instructions++;
    if (!arithmetic.mayBeFloating) return [sites.add(token, shape, arithmetic.work), ''];
    return [sites.add(token, shape), `, ${this.workMark(token, arithmetic)}`];
  }

  /** Its marks follow it, since they name its variables. In the head of a `for` there is no room for them. */
  private declaration(node: StatementOf<'block'>, isInHead = false): void {
    const { rewriter, sites } = this.context;
    let after = '';
    for (const each of node.body) {
      if (each.kind !== 'declare') continue;
      const { name, token, type, value } = each;
      const declared = this.types.declare(name, each);
      const { storage, levels } = declared;
      declared.isVarying ||= !!value && this.types.isVarying(value);
      if (storage === 'memory') {
        const site = sites.add(token, { kind: 'region', name: token.text, isAlone: !has(type, /^extern$/) });
        after += `WEIR_REGION(${site}, ${levels[0] === 'array' ? '' : '&'}${token.text}); `;
      } else if (storage === 'private' && levels[0] === 'array')
        after += `WEIR_MARK(${this.accesses.declarePrivate(each)}, sizeof ${token.text}, 0); `;
      if (!value || storage === 'memory' || has(type, /^(constexpr|static)$/)) continue;
      const arithmetic = new Arithmetic(rewriter, this.types);
      if (levels.length === 0) arithmetic.target = { text: token.text, value };
      this.expression(value, isReference(type) ? NONE : READ, arithmetic);
      after += this.workOf(token, arithmetic);
    }
    if (!isInHead) rewriter.wrap(node, '', ` ${after}`);
  }

  private arm(node: Statement, opening: string): void {
    this.statement(node);
    this.context.rewriter.wrap(node, `{ ${opening}`, ' }');
  }

  private branch(node: StatementOf<'if'>): void {
    const { rewriter, sites } = this.context;
    const arms = node.otherwise ? [node.then, node.otherwise] : [node.then];
    if (node.isConstant) return arms.forEach((arm) => this.arm(arm, ''));
    const [branch, more] = this.siteWith(node.first, { kind: 'branch', form: 'if' }, this.arithmeticOf([node.test]));
    for (const arm of arms) this.arm(arm, `WEIR_ARM(${sites.add(node.first, { kind: 'arm', branch })}); `);
    rewriter.wrap(node, `WEIR_MARK(${branch}, 0, 0)${more}; `);
  }

  private selection(node: StatementOf<'switch'>): void {
    const [head, body] = node.body;
    const arithmetic = this.arithmeticOf([head.kind === 'evaluate' ? head.value : undefined]);
    const [branch, more] = this.siteWith(node.first, { kind: 'branch', form: 'switch' }, arithmetic);
    const outer = this.switchSite;
    this.switchSite = branch;
    this.statement(body);
    this.switchSite = outer;
    this.context.rewriter.wrap(node, `WEIR_MARK(${branch}, 0, 0)${more}; `);
  }

  private loop(node: StatementOf<'loop'>, whole?: StatementOf<'block'>): void {
    const { rewriter, sites, skippedLines } = this.context;
    const start = skippedLines.has(node.first.place.line) ? undefined : whole?.body[0];
    if (start?.kind === 'block') this.declaration(start, true);
    else if (start?.kind === 'evaluate') this.arithmeticOf([start.value]);
    const outer = [this.loopLine, this.accesses.isUnrolled] as const;
    const { test } = node;
    this.accesses.isUnrolled = test?.kind === 'binary' && !this.types.isVarying(test);
    if (test?.kind === 'binary') this.types.assign(test.left, test);
    this.loopLine = node.first.place.line;
    const branch = sites.add(node.first, { kind: 'branch', form: 'loop' });
    const [turn, more] = this.siteWith(node.first, { kind: 'arm', branch }, this.arithmeticOf([node.test, node.step]));
    this.arm(node.body, `WEIR_TURN(${turn})${more}; `);
    [this.loopLine, this.accesses.isUnrolled] = outer;
    rewriter.wrap(whole ?? node, `{ WEIR_MARK(${branch}, 0, 0); { WEIR_LOOP(${branch}); `, ' } }');
  }

  private expression(node: Expr, uses: Uses, arithmetic: Arithmetic): void {
    const inner = (operand: Expr, how = READ): void => this.expression(operand, how, arithmetic);
    if (node.kind === 'call' && UNEVALUATED.test(node.name)) return;
    arithmetic.count(node);
    const vector = this.accesses.vectorOf(node);
    if (node.kind === 'statements') this.statement(node.body);
    else if (node.kind === 'call') this.call(node, arithmetic);
    else if (node.kind === 'conditional') this.conditional(node, arithmetic);
    else if (node.kind === 'binary' && /^(&&|\|\|)$/.test(node.operator)) this.shortCircuit(node, arithmetic);
    else if (node.kind === 'assign') {
      inner(node.right);
      this.types.assign(node.left, node.right);
      inner(node.left, node.operator ? ['read', 'write'] : ['write']);
    } else if (node.kind === 'member' || (node.kind === 'unary' && node.operator === '&')) inner(node.operand, NONE);
    else if (node.kind === 'cast' && isReference(node.type)) inner(node.operand, NONE);
    else if (vector && node.kind === 'unary')
      operandsOf(node.operand).forEach((operand) => inner(operand, operand === vector ? NONE : READ));
    else operandsOf(node).forEach((operand) => inner(operand));
    if (this.accesses.notePrivate(node)) arithmetic.work.privateAccesses += Math.max(1, uses.length);
    if (uses.length > 0) this.accesses.note(node, uses);
  }

  private call(node: ExprOf<'call'>, arithmetic: Arithmetic): void {
    const { rewriter, sites, functions, isCpp } = this.context;
    const { name, operands, callee } = node;
    const own = functions.get(name);
    if (callee) this.expression(callee, NONE, arithmetic);
    operands.forEach((operand, at) => this.expression(operand, own?.takesReference[at] ? NONE : READ, arithmetic));
    const before = (mark: string): void => rewriter.wrap(node, `(${mark}, `, ')');
    const unseen = (text: string, isImage?: boolean): void =>
      before(sites.mark(node.first, { kind: 'unseen', text, isImage }));
    const memory = callee ? undefined : memoryCallOf(name);
    if (own) {
      if (isCpp && !own.isConstant) before(`weir_scope(${sites.add(node.first, { kind: 'call' })})`);
    } else if (memory) this.accesses.noteCall(node, memory);
    else if (BARRIER.test(name)) {
      arithmetic.work.instructions += BARRIER_INSTRUCTIONS;
      before(`WEIR_MARK(${sites.add(node.first, { kind: 'barrier' })}, WEIR_BARRIER, WEIR_BARRIER)`);
    } else if (IMAGE_CALL.test(name)) unseen(`${name} goes through the texture cache, which is not modelled.`, true);
    else if (!HARMLESS.test(name) && !mathCallOf(name) && operands.some((operand) => this.pointsToMemory(operand)))
      unseen(`What ${name || 'this call'} reads and writes through its pointers is not seen.`);
  }

  private pointsToMemory(node: Expr): boolean {
    const isAddress = node.kind === 'unary' && node.operator === '&';
    const type = this.types.of(isAddress ? node.operand : node);
    if (isAddress || type?.levels[0] === 'array') return type !== undefined && type.storage !== 'private';
    return type?.levels[0] === 'pointer';
  }

  /** The right side is counted only where it is reached. One that the compiler could evaluate must stay a constant. */
  private shortCircuit({ left, right }: ExprOf<'binary'>, arithmetic: Arithmetic): void {
    this.expression(left, READ, arithmetic);
    if (!this.types.isVarying(right)) return this.expression(right, READ, arithmetic);
    const own = this.arithmeticOf([right]);
    if (own.mayBeFloating) this.context.rewriter.wrap(right, `(${this.workMark(right.first, own)}, `, ')');
    else arithmetic.work.instructions += own.work.instructions;
  }

  /** A compiler computes both sides of a small `?:` and picks one. Only a costly side makes it a branch. */
  private conditional(node: ExprOf<'conditional'>, arithmetic: Arithmetic): void {
    const { rewriter, sites } = this.context;
    this.expression(node.test, READ, arithmetic);
    let branch: number | undefined;
    for (const side of [node.then, node.otherwise]) {
      if (!this.isCostly(side)) {
        this.expression(side, READ, arithmetic);
        continue;
      }
      branch ??= sites.add(node.first, { kind: 'branch', form: 'conditional' });
      const [arm, more] = this.siteWith(node.first, { kind: 'arm', branch }, this.arithmeticOf([side]));
      rewriter.wrap(side, `(WEIR_ARM(${arm})${more}, `, ')');
    }
    if (branch !== undefined) rewriter.wrap(node, `(WEIR_MARK(${branch}, 0, 0), `, ')');
  }

  private isCostly(node: Expr): boolean {
    if (node.kind === 'call') {
      if (UNEVALUATED.test(node.name)) return false;
      const isOwn = this.context.functions.get(node.name)?.isConstant === false;
      if (isOwn || memoryCallOf(node.name) || (mathCallOf(node.name)?.instructions ?? 0) > 4) return true;
    }
    const isLoad = node.kind === 'unary' && node.operator === '*' && this.types.of(node)?.storage !== 'private';
    return isLoad || operandsOf(node).some((operand) => this.isCostly(operand));
  }
}
