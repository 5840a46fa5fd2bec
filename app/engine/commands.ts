import type { Launch, Timestamps } from '../backends/backend.ts';
import { sum } from '../model/lists.ts';
import type { Command, Step } from '../plan/workload.ts';

/** Any command but a loop. */
export type Leaf = Exclude<Command, { do: 'repeat' }>;

/** The distinct kernel launches, in order of first use. */
export function stepsIn(commands: Command[]): Step[] {
  const steps = [...new Set(commands)].flatMap((command) => {
    if ('body' in command) return stepsIn(command.body);
    return command.do === undefined ? [command] : command.do === 'compile' ? [command.step] : [];
  });
  return [...new Set(steps)];
}

export function involvesHost(commands: Command[]): boolean {
  return commands.some((command) => (command.do === 'repeat' ? involvesHost(command.body) : command.do !== undefined));
}

export function commandCount(commands: Command[]): number {
  return sum(commands, (command) => (command.do === 'repeat' ? command.times * commandCount(command.body) : 1));
}

export function hostAction(act: () => void): Launch {
  return {
    enqueue: act,
    enqueueTimed() {
      throw new Error("The device's clock cannot time the host.");
    },
    release: () => undefined,
  };
}

export function launchOfAll(commands: Command[], times: number, launchOf: (leaf: Leaf) => Launch): Launch {
  const launches = new Map<Command, Launch>();
  for (const command of new Set(commands)) {
    launches.set(
      command,
      command.do === 'repeat' ? launchOfAll(command.body, command.times, launchOf) : launchOf(command),
    );
  }
  return sequenceOf(
    commands.flatMap((command) => launches.get(command) ?? []),
    times,
  );
}

/** The launches in order, `times` over, as one. Only the first and the last make events. It does not own them. */
export function sequenceOf(launches: Launch[], times: number): Launch {
  const total = launches.length * times;
  if (total === 1) return launches[0];
  const enqueueRange = (from: number, to: number): void => {
    for (let at = from; at < to; at++) launches[at % launches.length].enqueue();
  };
  return {
    enqueue: () => enqueueRange(0, total),
    enqueueTimed() {
      const first = launches[0].enqueueTimed();
      enqueueRange(1, total - 1);
      return spanning(first, launches[launches.length - 1].enqueueTimed());
    },
    release: () => undefined,
  };
}

function spanning(first: Timestamps, last: Timestamps): Timestamps {
  return {
    read: () => ({ ...first.read(), end: last.read().end }),
    release() {
      first.release();
      last.release();
    },
  };
}
