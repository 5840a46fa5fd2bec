import { basename, join } from 'node:path';
import { NO_ANSWER, type Question } from '../../experiment/script/protocol.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import type { Listener, LocalOrRemoteProcess, OpenProcess } from '../devices/device-process.ts';
import type { Site } from './services.ts';
import { arraySender, dataSender, fetchFile, withFilesHere } from './transfer.ts';

/** Device processes on another machine, with the interface of local ones. A lost link throws `HostError`. */
export function remoteProcesses(site: Site): OpenProcess {
  const sendData = dataSender(site);
  const sendArrays = arraySender(site);
  let opened = 0;

  async function relayQuestion(slot: number, question: Question, listener: Listener): Promise<void> {
    const answer = await withFilesHere(site, question, async (own) => (await listener.onQuestion?.(own)) ?? NO_ANSWER);
    await sendArrays(answer);
    await site.call('answer', { slot, answer });
  }

  return (env, key) => {
    const slot = opened++;
    const remote: LocalOrRemoteProcess = {
      busySeconds: 0,
      async ask(request, { timeoutSeconds }, listener = {}) {
        const round =
          request.type === 'round' || request.type === 'observe' || request.type === 'count' ? request : null;
        if (round) for (const each of [{}, round.old, round.newer]) await sendData({ ...round, ...each });
        const question = { slot, env, request, timeoutSeconds };
        const { promise: broken, reject } = Promise.withResolvers<never>();
        const asked = site.call('ask', question, (notice) => {
          if ('facts' in notice) listener.onFacts?.(notice.facts);
          else if ('output' in notice) listener.onOutput?.(notice.output, notice.isStdout);
          else relayQuestion(slot, notice.question, listener).catch(reject);
        });
        const { reply, busySeconds } = await Promise.race([asked, broken]);
        if (round?.saveOutputsTo && !round.settled) {
          for (const { name, path } of await site.call('savedOutputs', null))
            writeFileAtomically(join(round.saveOutputsTo, basename(name)), await fetchFile(site, path));
        }
        remote.busySeconds = busySeconds;
        return reply;
      },
      // The others end when the connection closes.
      stop: async () => void (key ?? (await site.call('stopProcess', { slot }))),
    };
    return remote;
  };
}
