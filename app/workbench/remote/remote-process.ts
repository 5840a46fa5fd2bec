import { basename, join } from 'node:path';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import type { LocalOrRemoteProcess, OpenProcess } from '../devices/device-process.ts';
import type { Site } from './services.ts';
import { dataSender, fetchFile } from './transfer.ts';

/** Device processes on another machine, with the interface of local ones. A lost link throws `HostError`. */
export function remoteProcesses(site: Site): OpenProcess {
  const sendData = dataSender(site);
  let opened = 0;
  return (env) => {
    const slot = opened++;
    const remote: LocalOrRemoteProcess = {
      busySeconds: 0,
      async ask(request, { timeoutSeconds }, listener = {}) {
        const round = request.type === 'round' ? request : null;
        if (round) for (const each of [{}, round.old, round.newer]) await sendData({ ...round, ...each });
        const question = { slot, env, request, timeoutSeconds };
        const { reply, busySeconds } = await site.call('ask', question, (notice) =>
          'facts' in notice ? listener.onFacts?.(notice.facts) : listener.onOutput?.(notice.output, notice.isStdout),
        );
        if (round?.saveOutputsTo && !round.settled) {
          for (const { name, path } of await site.call('savedOutputs', null))
            writeFileAtomically(join(round.saveOutputsTo, basename(name)), await fetchFile(site, path));
        }
        remote.busySeconds = busySeconds;
        return reply;
      },
      // Remote processes end when the connection closes.
      stop: () => Promise.resolve(),
    };
    return remote;
  };
}
