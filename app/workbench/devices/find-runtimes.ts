import type { FoundRuntimes } from '../../backends/backend.ts';
import { BACKENDS } from '../../backends/registry.ts';
import type { Product } from '../../model/devices/runtimes.ts';
import { weirHome } from '../../system/paths.ts';
import { givesDevices, readRegistry, runtimeOf } from './registered-runtimes.ts';

/** The system's runtimes and the user's, each to be loaded in a process of its own. */
export function findRuntimes(home: string = weirHome()): FoundRuntimes {
  const { registrations, damaged } = readRegistry(home);
  const libraryOf = (product: Product): string | undefined =>
    registrations.findLast(({ installed }) => installed?.product === product)?.library;
  const found = BACKENDS.map((backend) => backend.findRuntimes(libraryOf));
  return {
    runtimes: [...found.flatMap(({ runtimes }) => runtimes), ...registrations.filter(givesDevices).map(runtimeOf)],
    problems: [...found.flatMap(({ problems }) => problems), ...damaged],
  };
}
