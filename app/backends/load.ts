// Apart from the registry, so that only device processes import koffi.
import type { Backend, Runtime } from './backend.ts';
import { BACKENDS } from './registry.ts';

interface BackendModule {
  load: (library: Runtime['library']) => Backend;
}

const modules = new Map<string, BackendModule>();
for (const { api } of BACKENDS) modules.set(api, (await import(`./${api}/backend.ts`)) as BackendModule);

export function loadBackend({ api, library }: Runtime): Backend {
  const module = modules.get(api);
  if (!module) throw new Error(`This Weir has no back end for ${api}.`);
  return module.load(library);
}
