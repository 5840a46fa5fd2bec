// Takes the readings that a run asks for, after a round's samples.
import type { Sensors, Session } from '../backends/backend.ts';
import { Unsupported } from '../model/errors.ts';
import type { ReadingId, RoundReadings } from '../model/results/readings.ts';
import type { ReadyCase } from './first-round.ts';
import { meanPower } from './power.ts';
import type { Round } from './protocol.ts';

interface Subject extends ReadyCase {
  session: Session;
  sensors: Sensors | null;
  /** Of one sample. */
  secondsEach: number;
}

type Taken = Pick<Round, 'readings' | 'warnings'>;

const LEAST_BUSY_SHARE = 0.5;
const MOSTLY_IDLE =
  'Its energy is rough: while the power was read, the card mostly waited for the host or restored arrays. A longer kernel gives a truer figure.';

/** The power while the case runs without a pause, times its time. */
function energyOf({ plan, bound, sampler, session, sensors, secondsEach }: Subject): Taken {
  const power = bound.withLaunch(plan.steps, (launch) => {
    const enqueue = (): void => {
      sampler.prepare();
      launch.enqueue();
    };
    return sensors && meanPower(sensors, session, enqueue, secondsEach);
  });
  if (!power?.watts) throw new Unsupported('This device has no energy counter, or it stands still.');
  const { watts, busyShare } = power;
  const warnings = busyShare < LEAST_BUSY_SHARE ? [MOSTLY_IDLE] : [];
  return { warnings, readings: { watts, joules: (watts * secondsEach) / (plan.repeats ?? 1) } };
}

const TAKERS: Partial<Record<ReadingId, (subject: Subject) => Taken>> = { joules: energyOf };

/** Adds to what the sensors said. */
export function takeReadings(sensed: RoundReadings | undefined, asked: ReadingId[], subject: Subject): Taken {
  const taken = asked.flatMap((id) => TAKERS[id]?.(subject) ?? []);
  return {
    readings: taken.reduce((all, { readings }) => ({ ...all, ...readings }), sensed),
    warnings: taken.flatMap(({ warnings = [] }) => warnings),
  };
}
