// Runs a case once, with a say in each launch of a kernel.
import { POISON } from '../../arrays/poison.ts';
import type { Launch } from '../../backends/backend.ts';
import type { Command, Step } from '../../plan/workload.ts';
import type { BoundCase } from '../bound-case.ts';
import { hostAction, isLaunch, type Leaf } from '../commands.ts';

export interface Launched {
  kernels: Step[];
  /** With fills and copies. */
  launches: number;
  waits: number;
}

/** Nothing can be read back from inside a recorded graph. */
function unrecorded(commands: Command[]): Command[] {
  return commands.map((command) => {
    if (command.do === 'replay') return { do: 'repeat', times: 1, body: unrecorded(command.body) };
    return command.do === 'repeat' ? { ...command, body: unrecorded(command.body) } : command;
  });
}

/** From the arrays' first contents. `launch` must enqueue the step, whose place among the kernels it is told. */
export function runOnce(
  bound: BoundCase,
  steps: Command[],
  launch: (step: Step, at: number, plain: Launch) => void = (_step, _at, plain) => plain.enqueue(),
): Launched {
  const launched: Launched = { kernels: [], launches: 0, waits: 0 };
  const watch = (leaf: Leaf, plain: Launch): Launch =>
    hostAction(() => {
      launched.launches += Number(isLaunch(leaf));
      launched.waits += Number(leaf.do === 'read' || leaf.do === 'finish');
      if (leaf.do === undefined) launch(leaf, launched.kernels.push(leaf) - 1, plain);
      else plain.enqueue();
    });
  bound.restart(POISON);
  bound.withLaunch(unrecorded(steps), (all) => (all.enqueue(), bound.finish()), { watch });
  return launched;
}
