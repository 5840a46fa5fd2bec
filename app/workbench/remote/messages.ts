import type { Facts } from '../../engine/protocol.ts';
import type { Question } from '../../experiment/script/protocol.ts';

/** What a device process says before its reply. */
export type Notice = { facts: Facts } | { output: string; isStdout: boolean } | { question: Question };

export interface Call {
  id: number;
  name: string;
  args: unknown;
}

/** From the other machine: first from the script that logs in, then from the relay. */
export type HostMessage =
  | { type: 'system'; system: string }
  | { type: 'needs'; parts: string }
  | { type: 'send' }
  | { type: 'stored' }
  | { type: 'ready'; version: string }
  | { type: 'notice'; id: number; notice: Notice }
  | { type: 'answer'; id: number; value: unknown }
  | { type: 'error'; id: number; message: string };
