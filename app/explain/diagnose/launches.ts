// Whether starting its launches takes most of a case's time.
import { formatCount, formatSeconds } from '../../model/format.ts';
import type { Cause } from './cause.ts';
import type { Subject } from './subject.ts';

/** Of a card that Weir has not seen. */
const USUAL_LAUNCH_SECONDS = 3e-6;
const MANY_LAUNCHES = 8;

/** The part of the case's time that starting its launches takes. */
function launchShareOf(
  { observation, device, launchSeconds, result }: Subject,
  busySeconds: number,
  isOwn: boolean,
): number {
  const { launches, waits } = observation;
  if (!isOwn) return (launches * USUAL_LAUNCH_SECONDS) / (launches * USUAL_LAUNCH_SECONDS + busySeconds);
  if (!launchSeconds) return 0;
  // A CPU wakes its threads for each launch, which is about half of a round trip.
  const each = Math.max(launchSeconds.queued, device.kind === 'cpu' ? launchSeconds.awaited / 2 : 0);
  const { median } = result.seconds;
  return Math.max(0, Math.min((launches * each + waits * launchSeconds.awaited) / median, 1 - busySeconds / median));
}

export function launchCauses(subject: Subject, busySeconds: number, isOwn: boolean): Cause[] {
  const {
    observation: { launches, kernels },
    result,
  } = subject;
  const share = launchShareOf(subject, busySeconds, isOwn);
  const [kernel] = kernels.toSorted((a, b) => b.launches - a.launches);
  const isMany = launches >= MANY_LAUNCHES;
  // On a larger problem one launch would not matter, and users of another device often try a small one.
  if (!kernel || share < 0.6 || (!isOwn && !isMany && (kernel.items > 1024 || share < 0.99))) return [];
  const each = isOwn ? `${formatSeconds(result.seconds.median / launches)}, ` : '';
  return [
    {
      kind: 'launch-bound',
      place: kernel,
      // Some launch remains.
      share: Math.min(share, 0.95),
      isGuess: !isOwn && !isMany,
      text: isMany
        ? `The case makes ${formatCount(Math.round(launches))} launches. Each takes ${each}little more than an empty one.`
        : `The launch of ${kernel.name} has so little to do that it takes ${each}little more than an empty one.`,
      remedy:
        'Do more in each launch: a larger problem, several problems at once, or the steps of a loop inside the kernel.',
    },
  ];
}
