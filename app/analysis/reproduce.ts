import { formatAxisValue } from '../model/format.ts';
import { DEFAULT_TIMEOUT_SECONDS, type RunHeader } from '../model/run.ts';

/** One word for a POSIX shell. `^` is quoted too, as zsh and cmd.exe give it a meaning. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** One command for each sweep. Every axis is spelled out, so they still repeat the run after defaults change. */
export function reproduceCommands({ request }: RunHeader): string[] {
  const { devices, quick, flushCache, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = request;
  return request.sweeps.map(({ workload, axes }) =>
    [
      ...['weir', 'run', workload],
      ...devices.flatMap((id) => ['--device', id]),
      ...Object.entries(axes).flatMap(([id, values]) => ['--set', `${id}=${values.map(formatAxisValue).join(',')}`]),
      ...(quick ? ['--quick'] : []),
      ...(flushCache ? ['--flush-cache'] : []),
      ...(timeoutSeconds === DEFAULT_TIMEOUT_SECONDS ? [] : ['--timeout', String(timeoutSeconds)]),
    ]
      .map(shellQuote)
      .join(' '),
  );
}
