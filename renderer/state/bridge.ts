import type { Answer, Bridge, CallName, Payload } from '../../app/model/ipc/bridge.ts';

declare global {
  interface Window {
    weir: Bridge;
  }
}

type PayloadArgument<Name extends CallName> = Payload<Name> extends undefined ? [] : [Payload<Name>];

/** Svelte's state proxies cannot cross the context bridge. */
function withoutProxies(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutProxies);
  if (typeof value !== 'object' || value === null || value instanceof Uint8Array) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withoutProxies(item)]));
}

/** Asks the main process. A failure is thrown with a message for the user. */
export async function call<Name extends CallName>(
  name: Name,
  ...[payload]: PayloadArgument<Name>
): Promise<Answer<Name>> {
  const reply = await window.weir.call(name, withoutProxies(payload) as Payload<Name>);
  if (!reply.ok) throw new Error(reply.message);
  return reply.value;
}
