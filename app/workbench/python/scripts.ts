// The one place from which users' scripts are run. Only work that launches kernels makes one of these.
import { isDeepStrictEqual } from 'node:util';
import { Experiment } from '../../experiment/experiment.ts';
import {
  NO_ANSWER,
  type Answer,
  type Limits,
  type Printer,
  type Question,
  type ScriptedCase,
} from '../../experiment/script/protocol.ts';
import type { Script } from '../../experiment/script/script.ts';
import { cached } from '../../model/lists.ts';
import type { Workload } from '../../plan/workload.ts';
import type { Launcher, LocalOrRemoteProcess, OpenProcess } from '../devices/device-process.ts';
import { ScriptHost } from './script-host.ts';

export const scriptOf = (workload: Workload): Script | null =>
  workload instanceof Experiment ? workload.script : null;

/** Whether one `check` judges both, and would be told the same of them. */
export function shareCheck(...cases: [ScriptedCase, ScriptedCase]): boolean {
  const [first, second] = cases.map(({ workload, params }) => {
    const script = scriptOf(workload);
    return script?.defines('check', params) ? script.question('check', params) : undefined;
  });
  return first !== undefined && isDeepStrictEqual(first, second);
}

/** The process, with its questions answered. */
export function answering(
  child: LocalOrRemoteProcess,
  answer: (question: Question, limits: Limits, print: Printer) => Promise<Answer>,
): LocalOrRemoteProcess {
  return {
    async ask(request, limits, listener = {}) {
      let last = NO_ANSWER;
      const print: Printer = (text) => listener.onOutput?.(text, false);
      const onQuestion = async (question: Question): Promise<Answer> => (last = await answer(question, limits, print));
      const reply = await child.ask(request, limits, { ...listener, onQuestion });
      return reply.type === 'failure' && reply.status === 'failed' && last.failure
        ? { ...reply, status: last.failure.status }
        : reply;
    },
    get busySeconds() {
      return child.busySeconds;
    },
    stop: () => child.stop(),
  };
}

/** The scripts of one run. Two versions share a script that is the same in both. */
export class Scripts {
  private readonly hosts = new Map<string, ScriptHost>();

  /**
   * Has `inputs` called for a case, whose shapes and even source may follow from that. Gives its failure. An old
   * version takes the arrays of the `newer`, unless it has other names or another experiment file.
   */
  async supply(own: ScriptedCase, limits: Limits, print: Printer, newer?: ScriptedCase): Promise<Answer['failure']> {
    const script = scriptOf(own.workload);
    if (!script) return undefined;
    if (newer) await this.supply(newer, limits, () => undefined);
    const answer = await this.hostOf(script).answer(script.question('inputs', own.params), limits, print);
    if (answer.failure) return answer.failure;
    const newScript = newer && scriptOf(newer.workload);
    const given = (newer && newScript?.inputsOf(newer.params)) ?? answer;
    // The variables that belong to those arrays are of use only to the same script.
    const [{ arrays }, { instance }] = [given, newScript?.modules.id === script.modules.id ? given : answer];
    const [now, before] = [newer, own].map((each) => each?.workload.snapshot?.texts[each.workload.snapshot.file]);
    const isAlike = now === before && Object.keys(arrays).sort().join() === Object.keys(answer.arrays).sort().join();
    if (!script.inputsOf(own.params)) script.keepInputs(isAlike ? { ...answer, arrays, instance } : answer);
    return undefined;
  }

  hostOf({ modules: { id, texts } }: Script): ScriptHost {
    return cached(this.hosts, id, () => new ScriptHost(texts));
  }

  /** Opens processes that can ask these scripts. */
  serving(open: OpenProcess): Launcher {
    const answer = async (question: Question, limits: Limits, print: Printer): Promise<Answer> =>
      (await this.hosts.get(question.script)?.answer(question, limits, print)) ?? NO_ANSWER;
    return { open: (env, key) => answering(open(env, key), answer), supplyInputs: (...order) => this.supply(...order) };
  }

  close(): void {
    for (const host of this.hosts.values()) host.close();
    this.hosts.clear();
  }
}
