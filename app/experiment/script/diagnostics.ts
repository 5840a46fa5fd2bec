import type { Diagnostic } from '../../model/experiments/experiment.ts';
import { isScriptPath } from './modules.ts';

/** The line of a script that a case's message names, for an editor. `paths` are those of the experiment's files. */
export function diagnosticsOfScript(message: string | null, paths: string[]): Diagnostic[] {
  return paths.filter(isScriptPath).flatMap((file) => {
    const found = /^(\d+):(\d+): (.*)/s.exec(message?.split(`${file}:`)[1] ?? '');
    return found
      ? { file, line: Number(found[1]), column: Number(found[2]), severity: 'error', message: found[3] }
      : [];
  });
}
