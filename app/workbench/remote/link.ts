import { HostError, type HostSettings } from '../../model/devices/remote.ts';
import { weirVersion } from '../../system/paths.ts';
import { bundleParts, OWN_WEIR_ADVICE, packed, type Part } from './bundle.ts';
import type { Notice, Word } from './messages.ts';
import { ownRelayScript, relayScript, storeScript } from './scripts.ts';
import type { Site } from './services.ts';
import { silenceSeconds, SshSession } from './ssh.ts';

export interface LinkOptions {
  signal?: AbortSignal;
  /** Hears of a step that takes a while. */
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
  let greet: (word: Word) => void;
  const greeting = new Promise<Word>((resolve) => (greet = resolve));
  const onWord = (word: Word): void => {
    if (word.type === 'notice') waiting.get(word.id)?.onNotice?.(word.notice);
    else if (word.type === 'answer') waiting.get(word.id)?.resolve(word.value);
    else if (word.type === 'error') waiting.get(word.id)?.reject(new HostError(`On ${host.name}: ${word.message}`));
    else if (word.type !== 'system' || (!host.weir && word.system !== 'Linux x86_64')) greet(word);
  };
  const session = new SshSession(host, script, onWord, signal);
  const word = await Promise.race([greeting, session.ended]);
  if (word.type !== 'ready' || word.version !== weirVersion) {
    await session.close();
    if (word.type === 'needs') return word.parts.trim().split(' ');
    const mismatch =
      word.type === 'system'
        ? `runs ${word.system}, and Weir's bundle is for Linux x86_64`
        : `has another version of Weir than this one, ${weirVersion}`;
    throw new HostError(`${host.name} ${mismatch}. ${OWN_WEIR_ADVICE}`);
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
  let confirm: () => void;
  const stored = new Promise<void>((resolve) => (confirm = resolve));
  const onWord = ({ type }: Word): void => {
    if (type === 'send') void session.upload(packed(part));
    if (type === 'stored') confirm();
  };
  const session = new SshSession(host, storeScript(host, part.name), onWord, signal);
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
  throw new HostError(`Weir's copy on ${host.name} vanished at once. Add the host with --folder and a lasting folder.`);
}
