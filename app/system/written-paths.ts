// Paths as experiments and sources write them. Either slash is read and `/` is written, so a file works on every system.
import { relative, resolve } from 'node:path';

export const pathIn = (folder: string, written: string): string => resolve(folder, written.replaceAll('\\', '/'));

export const pathFrom = (folder: string, path: string): string => relative(folder, path).replaceAll('\\', '/');
