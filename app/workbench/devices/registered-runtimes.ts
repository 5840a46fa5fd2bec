// The user's runtimes. In the data folder, runtimes/NAME.json registers one and runtimes/NAME.conda holds what Weir installed.
import { delimiter, join } from 'node:path';
import * as z from 'zod';
import type { Runtime } from '../../backends/backend.ts';
import { DEFAULT_API, type RuntimeProblem } from '../../model/devices/device.ts';
import { PRODUCT_IDS, PRODUCTS } from '../../model/devices/runtimes.ts';
import { messageOf } from '../../model/errors.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { namesIn } from '../../system/names-in.ts';
import { readTextFile } from '../../system/read-text.ts';

const recordSchema = z.object({
  library: z.string().min(1),
  env: z.record(z.string(), z.string().regex(/^[^\0]*$/)).default({}),
  /** Absent where the library is the user's own. */
  installed: z.object({ product: z.enum(PRODUCT_IDS), version: z.string() }).optional(),
});
export type Registration = z.infer<typeof recordSchema> & { name: string };

export const runtimesFolder = (home: string): string => join(home, 'runtimes');
export const downloadsPath = (home: string): string => join(runtimesFolder(home), '.downloads');
export const recordPath = (home: string, name: string): string => join(runtimesFolder(home), `${name}.json`);
export const prefixPath = (home: string, name: string): string => join(runtimesFolder(home), `${name}.conda`);

/** The names that have a record, damaged or not, or with `.conda` those that have files. */
export function storedNames(home: string, ending: '.json' | '.conda' = '.json'): string[] {
  const files = namesIn(runtimesFolder(home)).filter((file) => file.endsWith(ending) && !file.startsWith('.'));
  return files.map((file) => file.slice(0, -ending.length)).sort();
}

export function readRegistry(home: string): { registrations: Registration[]; damaged: RuntimeProblem[] } {
  const [registrations, damaged]: [Registration[], RuntimeProblem[]] = [[], []];
  for (const name of storedNames(home)) {
    const path = recordPath(home, name);
    try {
      registrations.push({ ...recordSchema.parse(JSON.parse(readTextFile(path))), name });
    } catch (error) {
      const [issue] = error instanceof z.ZodError ? error.issues : [];
      const cause = issue ? `${issue.path.join('.')}: ${issue.message}` : messageOf(error);
      damaged.push({ runtime: name, message: `Its record ${path} is damaged (${cause}).` });
    }
  }
  return { registrations, damaged };
}

export function register(home: string, { name, ...record }: Registration): void {
  writeFileAtomically(recordPath(home, name), `${JSON.stringify(record, null, 2)}\n`);
}

export function givesDevices({ installed }: Registration): boolean {
  return !installed || !PRODUCTS[installed.product].isCompiler;
}

/** Its library path goes before the user's own, which a driver or Node itself may depend on. */
export function runtimeOf({ name, library, env }: Registration): Runtime {
  const path = [env.LD_LIBRARY_PATH, process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  const joined = env.LD_LIBRARY_PATH ? { ...env, LD_LIBRARY_PATH: path } : env;
  return { api: DEFAULT_API, library, origin: `${name} (${library})`, name, env: joined };
}
