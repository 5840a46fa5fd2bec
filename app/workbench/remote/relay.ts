import { describeFileError } from '../../system/file-errors.ts';
import { weirVersion } from '../../system/paths.ts';
import { Channel } from './channel.ts';
import type { Call, HostMessage } from './messages.ts';
import { openServices, type Service } from './services.ts';

/** Serves another Weir on standard input and output, and leaves nothing running once that one is gone or silent. */
export function relay(silenceSeconds: number): void {
  const { services, close } = openServices(process.cwd());
  const leave = (): void => void close().finally(() => process.exit());

  async function serve({ id, name, args }: Call): Promise<void> {
    try {
      const value = await (services[name as keyof typeof services] as Service)(args, (notice) =>
        channel.send({ type: 'notice', id, notice }),
      );
      channel.send({ type: 'answer', id, value });
    } catch (error) {
      const { path } = error as NodeJS.ErrnoException;
      channel.send({ type: 'error', id, message: describeFileError(error) + (path ? ` (${path}).` : '') });
    }
  }

  const channel = new Channel<Call, HostMessage>([process.stdin, process.stdout], silenceSeconds, {
    onMessage: (call) => void serve(call),
    onSilence: leave,
    onGarbled: leave,
  });
  process.stdin.on('end', leave).on('error', leave);
  for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, leave);
  channel.send({ type: 'ready', version: weirVersion });
  channel.startBeating();
}
