import type { Call, Stream } from '../program.ts';
import { isIndexed, voutsOf, type Variable } from '../tree.ts';
import { Compiler } from './compile.ts';
import type { Contents } from './contents.ts';
import { scalesOf, type Scales } from './fixed.ts';
import { Group } from './group.ts';
import { Machine, type Slots, type Step } from './machine.ts';
import { Pushes } from './pushes.ts';
import { Scatter } from './scatter.ts';
import { compileStatements } from './statements.ts';

/** The steps that an invocation costs besides its body. */
export const OVERHEAD = 6;

/** A call, ready to run on the host. */
export interface Compiled {
  call: Call;
  machine: Machine;
  body: Step;
  position: Slots;
  bound: { parameter: Variable; contents: Contents; slots: Slots; scales: Scales }[];
  scatter: Scatter | null;
  pushes: Pushes[];
  group: Group | null;
}

export function compileCall(call: Call, contentsOf: (stream: Stream) => Contents, mayReorder: boolean): Compiled {
  const machine = new Machine(mayReorder || call.kernel.kind === 'reduce');
  const scattered = [...call.streams].find(([{ role }]) => role === 'scatter');
  const scatter = scattered ? new Scatter(contentsOf(scattered[1])) : null;
  const of = (parameter: Variable): Contents => contentsOf(call.streams.get(parameter) as Stream);
  const pushes = new Map<Variable, Pushes>(
    voutsOf(call.kernel).map((vout) => [vout, new Pushes(of(vout), of(vout.count), vout.limit)]),
  );
  const group = new Group(machine, call.kernel.group?.[0] ?? 1);
  const compiler = new Compiler(machine, scatter, pushes, group);
  const bound = [...call.streams].map(([parameter, stream]) => ({
    parameter,
    contents: contentsOf(stream),
    slots: compiler.slotsOf(parameter),
    scales: scalesOf(parameter.type),
  }));
  for (const { parameter, contents } of bound)
    if (isIndexed(parameter)) compiler.bindingOf(parameter).contents = contents;
  const body = machine.block(() => {
    for (const [parameter, values] of call.uniforms)
      machine.copy(
        values.map((value) => machine.slot(value)),
        compiler.slotsOf(parameter),
      );
    for (const { parameter, slots } of bound)
      if (
        pushes.has(parameter) ||
        (parameter.role === 'output' && !call.kept.has(parameter) && !call.kernel.overwritten.has(parameter))
      )
        compiler.clear(slots);
    compileStatements(compiler, call.kernel.body, []);
  });
  return {
    call,
    machine,
    body,
    position: compiler.position,
    bound,
    scatter,
    pushes: [...pushes.values()],
    group: call.kernel.usesGroup ? group : null,
  };
}
