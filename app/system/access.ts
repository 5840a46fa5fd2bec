import { accessSync } from 'node:fs';
import { unlessThrown } from '../model/errors.ts';

/** `mode` holds bits such as `constants.W_OK`. False also where there is no such file. */
export function mayAccess(path: string, mode: number): boolean {
  return unlessThrown(() => (accessSync(path, mode), true), false);
}
