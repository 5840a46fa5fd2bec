import { copyFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import {
  NO_ANSWER,
  recall,
  type Answer,
  type Call,
  type Limits,
  type Printer,
  type Question,
} from '../../experiment/script/protocol.ts';
import { cached } from '../../model/lists.ts';
import { temporaryFolder } from '../../system/clean-up.ts';
import { sha256, sha256OfFile } from '../../system/hash.ts';
import { Interpreter, type Order } from './interpreter.ts';

const VARIABLES_LOST =
  'Any variable that the script set for this problem is lost: Python had dropped it, and a second call gave other arrays. Seed its random numbers.';

const digestsOf = async (arrays: Answer['arrays']): Promise<string> =>
  (await Promise.all(Object.values(arrays).map(({ path }) => sha256OfFile(path)))).join();

/** One script during one run. A function is called again only when something that it read has changed. */
export class ScriptHost {
  readonly known: Record<Call, Answer[]> = { inputs: [], expected: [], check: [] };
  private readonly folder = temporaryFolder('python');
  private readonly interpreter: Interpreter;
  /** The files of inputs, by their digests. */
  private readonly inputs = new Map<string, string>();
  /** Every case that takes an answer shows what was printed for it. */
  private readonly printed = new WeakMap<Answer, string>();
  /** By instance, the calls that gave it its variables. Null where they could not be repeated. */
  private readonly histories = new Map<number, { order: Order; arrays: Answer['arrays'] }[] | null>();
  private instances = 0;
  private line: Promise<unknown> = Promise.resolve();

  constructor(texts: Map<string, string>) {
    this.interpreter = new Interpreter(texts, this.folder.path);
  }

  /** Machines that work side by side take turns here. */
  answer(question: Question, limits: Limits, print: Printer): Promise<Answer> {
    const answer = this.line.then(async () => {
      const found = recall(this.known[question.call], question.values) ?? (await this.call(question, limits));
      if (found.hasPrinted) print(this.printed.get(found) ?? '');
      return found;
    });
    this.line = answer.catch(() => undefined);
    return answer;
  }

  close(): void {
    this.interpreter.stop();
    this.folder.remove();
  }

  private async call(question: Question, limits: Limits): Promise<Answer> {
    const { call, values, problem } = question;
    const files = { ...question.files };
    for (const key of Object.keys(question.arrays).filter((each) => each.startsWith('inputs.'))) {
      if (key in files && !this.inputs.has(values[key])) {
        const path = join(this.folder.path, `${sha256(values[key])}.npy`);
        await copyFile(files[key], path);
        this.inputs.set(values[key], path);
      }
      const path = this.inputs.get(values[key]);
      if (path) files[key] = path;
    }
    const needs = Object.keys(question.arrays).filter((key) => !(key in files));
    if (needs.length > 0) return { ...NO_ANSWER, needs };

    const instance = question.instance ?? ++this.instances;
    const order = { ...question, files, instance };
    const isFresh = !(await this.restore(instance, limits));
    const { printed, ...outcome } = await this.interpreter.call({ ...order, isFresh }, limits);
    const isLost = this.histories.get(instance) === null;
    if (outcome.failure && isLost) outcome.failure.message += ` ${VARIABLES_LOST}`;
    if (!outcome.failure && !isLost && call !== 'check')
      cached(this.histories, instance, () => [])?.push({ order, arrays: outcome.arrays });
    const { seen = [] } = outcome;
    // No verdict is ever taken for another output's.
    const keys = [...problem, ...seen, ...Object.keys(values).filter((key) => key.startsWith('outputs.'))];
    const answer = {
      ...outcome,
      instance,
      hasPrinted: printed !== '',
      read: Object.fromEntries(keys.map((key) => [key, values[key] ?? null])),
    };
    this.printed.set(answer, printed);
    if (outcome.failure?.status !== 'cancelled') this.known[call].push(answer);
    return answer;
  }

  /** Repeats the calls of an instance that Python no longer holds. False if its variables are not as they were. */
  private async restore(instance: number, limits: Limits): Promise<boolean> {
    if (this.interpreter.holds(instance)) return true;
    for (const { order, arrays } of this.histories.get(instance) ?? []) {
      const again = await this.interpreter.call(order, limits);
      const isSame = !again.failure && (await digestsOf(again.arrays)) === (await digestsOf(arrays));
      for (const { path } of Object.values(again.arrays)) await rm(path);
      if (isSame) continue;
      this.histories.set(instance, null);
      return false;
    }
    return true;
  }
}
