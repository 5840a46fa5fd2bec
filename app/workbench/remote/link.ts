import { HostError, type HostSettings } from '../../model/devices/remote.ts';
import { hint } from '../../model/hint.ts';
import { weirVersion } from '../../system/paths.ts';
import { bundleParts, ownWeirAdvice, packed, type Part } from './bundle.ts';
import type { HostMessage, Notice } from './messages.ts';
import { ownRelayScript, relayScript, storeScript } from './scripts.ts';
import type { Site } from './services.ts';
import { silenceSeconds, SshSession } from './ssh.ts';

export interface LinkOptions {
  signal?: AbortSignal;
  /** Called at the start of a slow step. */
  onStep?: (step: string) => void;
}

interface Waiting {
  resolve(value: unknown): void;
  reject(error: unknown): void;
  onNotice?(notice: Notice): void;
}

/** Gives a site, or the names of the parts that must be copied first. */
async function open(host: HostSettings, script: string, signal?: AbortSignal): Promise<Site | string[]> {
  const waiting = new Map<number, Waiting>();
  const { promise: greeting, resolve: greet } = Promise.withResolvers<HostMessage>();
  const onMessage = (message: HostMessage): void => {
    if (message.type === 'notice') waiting.get(message.id)?.onNotice?.(message.notice);
    else if (message.type === 'answer') waiting.get(message.id)?.resolve(message.value);
    else if (message.type === 'error')
      waiting.get(message.id)?.reject(new HostError(`On ${host.name}: ${message.message}`));
    else if (message.type !== 'system' || (!host.weir && message.system !== 'Linux x86_64')) greet(message);
  };
  const session = new SshSession(host, script, onMessage, signal);
  const message = await Promise.race([greeting, session.ended]);
  if (message.type !== 'ready' || message.version !== weirVersion) {
    await session.close();
    if (message.type === 'needs') return message.parts.trim().split(' ');
    const mismatch =
      message.type === 'system'
        ? `runs ${message.system}, and Weir's bundle is for Linux x86_64`
        : `has another version of Weir than this one, ${weirVersion}`;
    throw new HostError(`${host.name} ${mismatch}.`, ownWeirAdvice());
  }

  session.channel.startBeating();
  let [calls, isOver] = [0, false];
  session.ended.catch((error: unknown) => {
    isOver = true;
    waiting.forEach((each) => each.reject(error));
  });
  return {
    async call(name, args, onNotice) {
      if (isOver) return session.ended;
      const id = ++calls;
      session.channel.send({ id, name, args });
      const answer = new Promise((resolve, reject) => waiting.set(id, { resolve, reject, onNotice }));
      return answer.finally(() => waiting.delete(id)) as never;
    },
    close: () => session.close(),
  };
}

async function store(host: HostSettings, part: Part, signal?: AbortSignal): Promise<void> {
  const { promise: stored, resolve: confirm } = Promise.withResolvers<void>();
  const onMessage = ({ type }: HostMessage): void => {
    if (type === 'send') void session.upload(packed(part));
    if (type === 'stored') confirm();
  };
  const session = new SshSession(host, storeScript(host, part.name), onMessage, signal);
  await Promise.race([stored, session.ended]);
  await session.close();
}

/** Logs in and starts the relay, after copying what the host lacks. Throws `HostError`. */
export async function connect(host: HostSettings, { signal, onStep }: LinkOptions = {}): Promise<Site> {
  let script: string;
  let parts: Part[] = [];
  if (host.weir) script = ownRelayScript(host, host.weir, silenceSeconds());
  else {
    const { node, weir } = await bundleParts();
    parts = [node, weir];
    script = relayScript(host, { node: node.name, weir: weir.name }, silenceSeconds());
  }

  const missing = await open(host, script, signal);
  if (!Array.isArray(missing)) return missing;
  onStep?.(`Copying Weir to ${host.name}`);
  for (const part of parts) if (missing.includes(part.name)) await store(host, part, signal);
  const site = await open(host, script, signal);
  if (!Array.isArray(site)) return site;
  throw new HostError(
    `Weir's copy on ${host.name} vanished at once.`,
    `Add the host with ${hint('--folder and ')}a lasting folder.`,
  );
}
