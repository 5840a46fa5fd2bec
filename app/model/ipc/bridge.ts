import type * as z from 'zod';
import type { RunEvent } from '../results/run.ts';
import type { CALLS, ReportFormat, Theme } from './calls.ts';

export const CALL_CHANNEL = 'weir:call';
export const DROP_CHANNEL = 'weir:drop';
export const NOTICE_CHANNEL = 'weir:notice';

export type CallName = keyof typeof CALLS;
export type Payload<Name extends CallName> = z.infer<(typeof CALLS)[Name]['payload']>;
export type Answer<Name extends CallName> = (typeof CALLS)[Name] extends { answer: infer Value } ? Value : void;
export type Handlers = { [Name in CallName]: (payload: Payload<Name>) => Answer<Name> | Promise<Answer<Name>> };

/** Failures travel as data: Electron rewords a thrown error's message and drops the rest. */
export type Reply<Value> = { ok: true; value: Value } | { ok: false; message: string };

export type MenuCommand =
  | `go-${'home' | 'setup' | 'history' | 'compare' | 'devices' | 'editor' | 'capture'}`
  | `report-${ReportFormat}`
  | 'new-experiment'
  | 'open'
  | 'save'
  | 'save-as'
  | 'back'
  | 'find'
  | 'run'
  | 'why'
  | 'cancel'
  | 'import'
  | 'export'
  | 'shortcuts';

/** What the main process tells the window unasked. */
export type Notice =
  | { type: 'runs'; events: RunEvent[] }
  | { type: 'command'; command: MenuCommand }
  | { type: 'explaining'; ticket: string; step: string }
  | { type: 'theme'; theme: Theme }
  | { type: 'file-changed'; path: string };

/** `window.weir`. */
export interface Bridge {
  call<Name extends CallName>(name: Name, payload: Payload<Name>): Promise<Reply<Answer<Name>>>;
  onNotice(listener: (notice: Notice) => void): () => void;
  /** Takes a DOM `File`; empty where it is not a file on disk. The editor may then open it. */
  pathOf(file: unknown): string;
}
