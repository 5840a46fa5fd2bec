// Outputs that a task keeps for a script's `check`, and their judging once they are collected.
import { copyFileSync, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isScriptPath } from '../../experiment/script/modules.ts';
import { NO_ANSWER, recall, type Answer, type Question } from '../../experiment/script/protocol.ts';
import { InputError } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { cached, sum } from '../../model/lists.ts';
import { DEFAULT_TIMEOUT_SECONDS, type FullRun } from '../../model/results/run.ts';
import { MAX_ERROR } from '../../plan/metrics.ts';
import { sha256 } from '../../system/hash.ts';
import { ScriptHost } from '../python/script-host.ts';
import type { Site } from '../remote/services.ts';
import type { ShardResults } from '../remote/slurm-order.ts';
import { withFilesHere } from '../remote/transfer.ts';
import type { Measurement } from '../schedule/measurement.ts';

/** Of one case's outputs, beyond its first. */
const MOST_BYTES = 2 ** 28;
const SOME_UNSEEN = `Its output changes from launch to launch, and check() saw only the first ${formatBytes(MOST_BYTES)} of them.`;
const OTHER_TYPES =
  'expected() was called when this run was submitted, but for other types than the compiler has found. Give each array its type under args.';

const keptPath = (folder: string, shard: number, digest: string): string =>
  join(folder, `for-check-${shard}`, `${sha256(digest)}.npy`);
const outputKeys = ({ values }: Question): string[] => Object.keys(values).filter((key) => key.startsWith('outputs.'));

/** Stands in for the scripts on a compute node. */
export class KeptOutputs {
  /** By the index of the case. */
  readonly unjudged: Record<string, Question[]> = {};
  private readonly bytes = new Map<number, number>();
  private readonly pathOf: (digest: string) => string;
  private readonly expected: Record<string, Answer[]>;

  constructor(folder: string, shard: number, expected: Record<string, Answer[]> = {}) {
    this.pathOf = (digest) => keptPath(folder, shard, digest);
    this.expected = expected;
  }

  answer(question: Question, measurement: Measurement): Answer {
    const { script, call, values, arrays, files } = question;
    if (call !== 'check')
      return (
        recall(this.expected[script] ?? [], values) ?? {
          ...NO_ANSWER,
          failure: { status: 'failed', message: OTHER_TYPES },
        }
      );
    const { index } = measurement.result;
    const [kept, seen, spent] = [(this.unjudged[index] ??= []), outputKeys(question), this.bytes.get(index) ?? 0];
    if (kept.some((other) => seen.every((key) => other.values[key] === values[key]))) return { ...NO_ANSWER, seen };
    if (spent > MOST_BYTES) {
      measurement.warn(SOME_UNSEEN);
      return { ...NO_ANSWER, seen };
    }
    const missing = Object.keys(arrays).filter((key) => !existsSync(this.pathOf(values[key])));
    const needs = missing.filter((key) => !(key in files));
    if (needs.length > 0) return { ...NO_ANSWER, needs };
    for (const key of missing) {
      const path = this.pathOf(values[key]);
      mkdirSync(dirname(path), { recursive: true });
      // A task may be killed at any time, and a later one takes a file of that name as whole.
      copyFileSync(files[key], `${path}.part`);
      renameSync(`${path}.part`, path);
    }
    if (kept.length > 0) this.bytes.set(index, spent + sum(seen, (key) => statSync(files[key]).size));
    kept.push({ ...question, files: {} });
    return { ...NO_ANSWER, seen };
  }
}

/** The script as the history has kept it. The cluster has no say in what runs here. */
function hostFor({ request, workloads, texts = {} }: FullRun, workload: string): ScriptHost {
  const { file = '' } = request.sweeps.find((sweep) => sweep.workload === workload) ?? {};
  const modules = workloads.find(({ id }) => id === workload)?.files?.filter(({ name }) => isScriptPath(name)) ?? [];
  if (modules.length === 0) throw new InputError(`A task asks for the script of ${workload}, which has none.`);
  return new ScriptHost(new Map(modules.map(({ name, hash }) => [resolve(dirname(file), name), texts[hash]])));
}

/** Has `check` judge a shard's kept outputs, and takes the time from each case that fails. */
export async function judgeKept(
  site: Site,
  run: FullRun,
  { folder, shard }: { folder: string; shard: number },
  { results, unjudged = {} }: ShardResults,
): Promise<void> {
  const limits = { timeoutSeconds: run.request.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS };
  const hosts = new Map<string, ScriptHost>();
  try {
    for (const result of results) {
      for (const question of unjudged[result.index] ?? []) {
        if (result.status !== 'ok') break;
        const host = cached(hosts, result.workload, () => hostFor(run, result.workload));
        const print = (text: string): void => void (result.evidence.output ||= text);
        const askWith = (keys: string[]): Promise<Answer> => {
          const files = Object.fromEntries(keys.map((key) => [key, keptPath(folder, shard, question.values[key])]));
          return withFilesHere(site, { ...question, files }, (own) => host.answer(own, limits, print));
        };
        const first = await askWith([]);
        const { failure, seen = [] } = first.needs ? await askWith(first.needs) : first;
        // Nothing is stored, so that collecting can be tried again.
        if (failure?.lacksPython) throw new InputError(failure.message);
        if (failure) {
          const { status, message } = failure;
          Object.assign(result, { status, message, metrics: {}, warnings: [], checked: status === 'wrong' });
          if (status !== 'wrong') result.checkedAgainst = 'nothing';
          delete result.seconds;
          result.evidence.samples = [];
        } else if (!(MAX_ERROR.id in result.metrics) && !outputKeys(question).some((key) => seen.includes(key)))
          Object.assign(result, { checked: false, checkedAgainst: 'nothing' });
      }
    }
  } finally {
    for (const host of hosts.values()) host.close();
  }
}
