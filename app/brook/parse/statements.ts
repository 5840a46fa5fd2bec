import type { Cursor } from '../../c/cursor.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { convert, truth } from '../check/conversions.ts';
import { discard, savesOf } from '../check/discard.ts';
import { useGroup } from '../check/groups.ts';
import type { Scope } from '../check/scope.ts';
import { BrookError, leftOut } from '../error.ts';
import type { Expression, Statement } from '../tree.ts';
import { nameOf } from '../types.ts';
import { ExpressionParser } from './expressions.ts';
import { parseSize } from './parameters.ts';
import type { TypeNames } from './type-names.ts';

const ABSENT = new Map([
  ['switch', 'switch'],
  ['goto', 'goto'],
  ['typedef', 'A typedef inside a kernel'],
]);

export class StatementParser {
  private readonly cursor: Cursor;
  private readonly types: TypeNames;
  private readonly scope: Scope;
  private readonly expressions: ExpressionParser;
  private loops = 0;

  constructor(cursor: Cursor, types: TypeNames, scope: Scope) {
    this.cursor = cursor;
    this.types = types;
    this.scope = scope;
    this.expressions = new ExpressionParser(cursor, types, scope);
  }

  /** In the scope of the parameters. */
  kernelBody(): Statement[] {
    this.cursor.expect('{');
    const body = this.restOfBlock();
    return [...savesOf(this.scope.kernel), ...body];
  }

  private restOfBlock(): Statement[] {
    const statements: Statement[][] = [];
    while (!this.cursor.accept('}')) {
      if (this.cursor.isDone) throw this.cursor.expected('"}"');
      statements.push(this.statement());
    }
    return statements.flat();
  }

  /** A block or one statement, in a scope of its own. */
  private body(): Statement[] {
    return this.cursor.nested(() =>
      this.scope.inBlock(() => (this.cursor.accept('{') ? this.restOfBlock() : this.statement())),
    );
  }

  private loopBody(): Statement[] {
    this.scope.kernel.hasLoops = true;
    this.loops++;
    const body = this.body();
    this.loops--;
    return body;
  }

  private condition(): Expression {
    this.cursor.expect('(');
    return truth(this.ending(')', this.expressions.full()));
  }

  private ending<T>(closer: string, parsed: T): T {
    this.cursor.expect(closer);
    return parsed;
  }

  private statement(): Statement[] {
    const { cursor } = this;
    const { text, place } = cursor.peek();
    const absent = !this.scope.find(text) && ABSENT.get(text);
    if (absent) throw leftOut(place, absent);
    if (/^(kernel|reduce)$/.test(text) && cursor.peek(3).text === '(' && this.types.starts(cursor.peek(1).text))
      throw this.unclosed(place);
    if (text === '{') return [{ kind: 'block', body: this.body(), place }];
    if (cursor.accept('if')) {
      const [test, then] = [this.condition(), this.body()];
      return [{ kind: 'if', test, then, otherwise: cursor.accept('else') ? this.body() : [], place }];
    }
    if (cursor.accept('for')) return [this.scope.inBlock(() => this.forLoop(place))];
    if (cursor.accept('while'))
      return [{ kind: 'for', start: [], test: this.condition(), next: null, body: this.loopBody(), place }];
    if (cursor.accept('do')) {
      const body = this.ending('while', this.loopBody());
      return [{ kind: 'do', body, test: this.ending(';', this.condition()), place }];
    }
    if (text === 'break' || text === 'continue') {
      if (this.loops === 0) throw new BrookError(place, `This ${text} is in no loop.`);
      cursor.next();
      return this.ending(';', [{ kind: text, place }]);
    }
    const isFree = !this.scope.find(text) && !this.scope.earlier.has(text);
    if (isFree && cursor.accept('discard')) return this.ending(';', discard(place, this.scope));
    if (isFree && cursor.peek(1).text === '(' && cursor.accept('push')) return [this.ending(';', this.pushed(place))];
    if (isFree && text === 'shared') return this.ending(';', this.shared());
    if (isFree && cursor.accept('syncGroup')) {
      useGroup('syncGroup()', place, this.scope);
      for (const text of '();') cursor.expect(text);
      return [{ kind: 'barrier', place }];
    }
    if (text === 'else') throw new BrookError(place, 'This else has no if.');
    return text === 'return' ? [this.ending(';', this.returned())] : this.simple();
  }

  private unclosed(place: Place): BrookError {
    return new BrookError(place, `A function cannot begin inside ${this.scope.kernel.name}. Is a "}" missing above?`);
  }

  private shared(): Statement[] {
    const { cursor, scope } = this;
    useGroup('A shared array', cursor.next().place, scope);
    const [type, name] = [this.types.parseValue(cursor), cursor.name('the name of the array')];
    cursor.expect('[');
    const extents = [this.ending(']', parseSize(cursor))];
    scope.kernel.shared.push(scope.declare(name, { role: 'shared', type, isConst: false, extents }));
    return [];
  }

  private pushed(place: Place): Statement {
    this.cursor.expect('(');
    const name = this.cursor.name('the name of a vout parameter');
    const variable = this.scope.use(name);
    if (variable.role !== 'vout')
      throw new BrookError(name.place, `push takes a parameter declared as vout[n], and ${name.text} is not one.`);
    return this.ending(')', { kind: 'push', variable, place });
  }

  private returned(): Statement {
    const { place } = this.cursor.next();
    const { name, result } = this.scope.kernel;
    if (this.cursor.sees(';') !== (result.kind === 'void'))
      throw new BrookError(
        place,
        `${name} returns ${result.kind === 'void' ? 'no value' : `a value of type ${nameOf(result)}`}.`,
      );
    return { kind: 'return', value: result.kind === 'void' ? null : convert(this.expressions.full(), result), place };
  }

  private forLoop(place: Place): Statement {
    const { cursor, expressions } = this;
    cursor.expect('(');
    const start = this.simple();
    const test = this.ending(';', cursor.sees(';') ? null : truth(expressions.full()));
    const next = this.ending(')', cursor.sees(')') ? null : expressions.full());
    return { kind: 'for', start, test, next, body: this.loopBody(), place };
  }

  /** A declaration, an expression or nothing, with its semicolon. */
  private simple(): Statement[] {
    const { cursor, scope } = this;
    if (cursor.accept(';')) return [];
    const { kind, text, place } = cursor.peek();
    const looksDeclared = this.types.starts(text) || (kind === 'name' && cursor.peek(1).kind === 'name');
    if (!looksDeclared || scope.find(text))
      return this.ending(';', [{ kind: 'evaluate', value: this.expressions.full(), place }]);
    const type = this.types.parseValue(cursor);
    const declarations: Statement[] = [];
    do {
      const name = cursor.name('the name of a variable');
      if (cursor.sees('(')) throw this.unclosed(name.place);
      if (cursor.sees('[')) throw leftOut(cursor.peek().place, 'A local array', 'Use a vector, a struct or a gather.');
      const value = cursor.accept('=') ? this.expressions.initialiser(type) : null;
      const variable = scope.declare(name, { role: 'local', type, isConst: text === 'const', extents: [] });
      declarations.push({ kind: 'declare', variable, value, place: name.place });
    } while (cursor.accept(','));
    return this.ending(';', declarations);
  }
}
