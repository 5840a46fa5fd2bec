import { BuildError, MissingLibrary } from '../backends/backend.ts';
import { errorsOf } from '../c/build-log.ts';
import { messageOf, Unsupported, WrongResult } from '../model/errors.ts';
import type { Reply, Report } from './protocol.ts';

/** A kernel declines a compiler with `#error unsupported: REASON`, in quotes or not. */
const DECLINED = /^"unsupported: (.*)"$|^unsupported: (.*)/;

function buildFailureOf({ log, message }: BuildError): Reply {
  const errors = errorsOf(log);
  for (const { text } of errors) {
    const declined = DECLINED.exec(text);
    if (declined) return { type: 'failure', status: 'unsupported', message: declined.at(1) ?? declined[2] };
  }
  return { type: 'failure', status: 'build-failed', message: errors.at(0)?.line ?? message };
}

/** What becomes of a case whose round threw `error`. */
export function failureOf(error: unknown, report: Report): Reply {
  if (error instanceof BuildError) {
    report({ buildLog: error.log });
    return buildFailureOf(error);
  }
  if (error instanceof MissingLibrary)
    return { type: 'failure', status: 'failed', message: error.message, lacks: error.lacks };
  const status = error instanceof Unsupported ? 'unsupported' : error instanceof WrongResult ? 'wrong' : 'failed';
  return { type: 'failure', status, message: messageOf(error) };
}
