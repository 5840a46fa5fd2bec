import { mistake } from '../../../model/experiments/mistake.ts';
import { namesSetBy } from '../../file/step-names.ts';
import type { CaseLaunch } from '../launch.ts';
import { allNodes } from './tree.ts';
import { Walker, type HostProgram } from './walk.ts';

const MAX_BROOK_CALLS = 100;

/** Unrolls Brook's loops. Each call becomes a kernel of its own, and the interpreter follows them all. */
export function brookCalls(program: HostProgram): CaseLaunch[] {
  const { nodes, reader } = program;
  const other = allNodes(nodes).find(({ kind, spec }) => kind !== 'launch' && (!spec.for || spec.until !== undefined));
  const refuse = (): never => {
    throw mistake(reader.place((other ?? nodes[0]).path), "Brook's steps can only be calls, and for loops of them.");
  };
  if (other) refuse();
  const calls: CaseLaunch[] = [];
  const launch = (call: CaseLaunch): void => {
    if (calls.push(call) > MAX_BROOK_CALLS)
      throw mistake(reader.place(nodes[0].path), `Brook's steps make at most ${MAX_BROOK_CALLS} calls. Use repeat.`);
  };
  new Walker({ ...program, repeat: 1 }, namesSetBy(nodes.map(({ spec }) => spec))).run({
    launch,
    fill: refuse,
    copy: refuse,
    contents: refuse,
  });
  if (calls.length === 0) throw mistake(reader.place(nodes[0].path), 'These steps call no kernel in this case.');
  return calls;
}
