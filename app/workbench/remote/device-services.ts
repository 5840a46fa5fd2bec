import { mkdirSync, statfsSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import type { Request } from '../../engine/protocol.ts';
import type { Answer } from '../../experiment/script/protocol.ts';
import { claimMachine } from '../../history/lifecycle.ts';
import type { Lock } from '../../history/lock.ts';
import { cached } from '../../model/lists.ts';
import { COPIES_VARIABLE } from '../../system/copies.ts';
import { namesIn } from '../../system/names-in.ts';
import { weirHome } from '../../system/paths.ts';
import { DeviceProcess, MAX_TEXT } from '../devices/device-process.ts';
import { describeHost } from '../devices/host.ts';
import { takeInventory } from '../devices/inventory.ts';
import type { Notice } from './messages.ts';

interface DeviceCall {
  /** Which of this connection's device processes. */
  slot: number;
  env: NodeJS.ProcessEnv;
  request: Request;
  timeoutSeconds: number;
}

/** The `statfs` types of NFS, Lustre, GPFS, BeeGFS, Ceph and the two SMBs. */
const SHARED_FILE_SYSTEMS = [0x6969, 0x0bd00bd0, 0x47504653, 0x19830326, 0x00c36400, 0xff534d42, 0xfe534d42];

/** The data folder, where local runs lock too. On a network disk its lock would block other machines as well. */
function lockFolder(): string {
  const home = weirHome();
  mkdirSync(home, { recursive: true });
  return SHARED_FILE_SYSTEMS.includes(statfsSync(home).type) ? join(tmpdir(), `weir-${userInfo().uid}`) : home;
}

/** Device processes are supervised here, so a timeout does not count the network. */
export function deviceServices(scratch: string) {
  const processes = new Map<number, DeviceProcess>();
  const waiting = new Map<number, (answer: Answer) => void>();
  const outputs = join(scratch, 'outputs');
  let turn: Lock | null = null;
  return {
    describe: async (_: null) => ({ ...(await takeInventory()), machine: describeHost() }),

    /** Tries to take the machine's lock, which the connection then holds until it closes. */
    claim: (_: null): boolean => (turn ??= claimMachine(lockFolder())) !== null,

    async ask({ slot, env, request, timeoutSeconds }: DeviceCall, notify: (notice: Notice) => void) {
      const child = cached(processes, slot, () => new DeviceProcess({ ...env, [COPIES_VARIABLE]: scratch }));
      if (request.type === 'round' && request.saveOutputsTo) request.saveOutputsTo = outputs;
      let printed = 0;
      const reply = await child.ask(
        request,
        { timeoutSeconds },
        {
          onFacts: (facts) => notify({ facts }),
          onOutput(output, isStdout) {
            if (printed < MAX_TEXT) notify({ output, isStdout });
            printed += output.length;
          },
          onQuestion(question) {
            notify({ question });
            return new Promise((resolve) => waiting.set(slot, resolve));
          },
        },
      );
      return { reply, busySeconds: child.busySeconds };
    },

    async stopProcess({ slot }: { slot: number }): Promise<null> {
      await processes.get(slot)?.stop();
      processes.delete(slot);
      return null;
    },

    /** To the question that a device process has for a script, which runs on the other machine. */
    answer: ({ slot, answer }: { slot: number; answer: Answer }): void => waiting.get(slot)?.(answer),

    savedOutputs: (_: null): { name: string; path: string }[] =>
      namesIn(outputs).map((name) => ({ name, path: join(outputs, name) })),

    async stop(this: void): Promise<void> {
      await Promise.all([...processes.values()].map((child) => child.stop()));
      turn?.release();
    },
  };
}
