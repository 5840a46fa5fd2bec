import type { Snapshot } from '../plan/workload.ts';
import { isScriptPath } from './script/modules.ts';

/** What sets the problem: the experiment file, its data and its script. Sources are left to each result's own hash. */
export function problemPartsOf({ file, texts, stamps }: Snapshot): unknown[] {
  return [texts[file], stamps, ...Object.keys(texts).flatMap((path) => (isScriptPath(path) ? texts[path] : []))];
}
