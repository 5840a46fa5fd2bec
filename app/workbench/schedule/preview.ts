// Launches one case once, for its arrays to be looked at. Nothing is timed or stored.
import type { Preview } from '../../model/results/outputs.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { MAX_TEXT, type Launcher } from '../devices/device-process.ts';
import { caseOfVersion, Measurement } from './measurement.ts';
import type { PlannedCase } from './planning.ts';
import { RoundRunner } from './round-runner.ts';

/** The arrays go to `folder`, as .npy files. */
export async function previewCase(
  planned: PlannedCase,
  { request, folder, signal }: { request: RunRequest; folder: string; signal: AbortSignal },
  launcher: Launcher,
): Promise<Omit<Preview, 'arrays'>> {
  const measurement = new Measurement(planned, 0);
  const runner = new RoundRunner(request, signal, launcher);
  const round = (await runner.supplyInputs(measurement)) && runner.requestFor(measurement, 0);
  const preview = { params: planned.params, message: measurement.result.message, printed: '' };
  if (!round) return preview;
  if (measurement.old) await runner.supplyInputs(measurement.old);
  const old = caseOfVersion(planned.old);
  try {
    const child = await runner.processFor(measurement);
    // In a request of its own, so that what the reference prints is not taken for the kernel's.
    let reply = await child.ask({ type: 'round', ...round, old, preview: 'reference' }, runner.limits);
    if (reply.type === 'previewed') {
      const launch = { ...round, old, preview: 'launch', saveOutputsTo: folder } as const;
      reply = await child.ask({ type: 'round', ...launch }, runner.limits, {
        onOutput: (text, isStdout) => isStdout && (preview.printed = (preview.printed + text).slice(0, MAX_TEXT)),
      });
    }
    return {
      ...preview,
      message: reply.type === 'failure' ? reply.message : reply.type === 'previewed' ? reply.mismatch : null,
    };
  } finally {
    await runner.stop();
  }
}
