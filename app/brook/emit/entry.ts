// What the kernels that the host launches have in common.
import type { Code } from '../../plan/code.ts';
import { sizeOf, type Storage } from '../layout.ts';
import type { Call, Stream } from '../program.ts';
import type { Variable } from '../tree.ts';
import type { Machine } from '../tuning.ts';
import { leavesOf, vector, type Leaf, type Vector } from '../types.ts';
import type { Bodies } from './bodies.ts';
import type { Library } from './library.ts';
import { handleOf, type Handle, type Memory } from './memory.ts';
import { leafName, typeName } from './names.ts';

export type Argument = { declaration: string } & (
  | { storage: Storage; leaf: Leaf }
  | { type: Vector; values: number[] }
  | { scratch: string; bytes: number }
  | { localBytes: number }
);

export interface Launch {
  kernel: string;
  global: number[];
  local: number[];
  /** Weir chose the group, and any that divides it would do as well. */
  isGroupFree?: boolean;
  args: Argument[];
}

export interface Emitter {
  library: Library;
  memory: Memory;
  bodies: Bodies;
  machine: Machine;
  storageOf(stream: Stream): Storage;
  /** Gives the launch its kernel, under this name or, where that is taken by another, one like it. */
  launch(name: string, comment: string, body: Code, launch: Omit<Launch, 'kernel'>): Launch;
}

/** A kernel's parameters, each with its argument. */
export class Signature {
  readonly args: Argument[] = [];
  private readonly emitter: Emitter;

  constructor(emitter: Emitter) {
    this.emitter = emitter;
  }

  count(name: string, value: number): void {
    this.value(name, vector('uint'), [value]);
  }

  extent(name: string, extent: number[]): void {
    this.value(name, vector('int', 4), [...extent, 0]);
  }

  stream(handle: Handle, stream: Stream, isAlone = true): void {
    const storage = this.emitter.storageOf(stream);
    const declarations = this.emitter.memory.parameters(handle, isAlone ? 'restrict ' : '');
    leavesOf(stream.type).forEach((leaf, at) => this.args.push({ declaration: declarations[at], storage, leaf }));
    this.extent(`${handle.name}_size`, sizeOf(storage));
  }

  /** Adds a uniform, gather, scatter or `vout`, and gives what to pass on to the body. */
  passed(parameter: Variable, { streams, uniforms }: Call): string {
    const { name, type } = parameter;
    const stream = streams.get(parameter);
    if (stream) {
      this.stream(handleOf(parameter), stream);
      return this.emitter.memory.arguments(handleOf(parameter)).join(', ');
    }
    const leaves = leavesOf(type).map((leaf) => {
      this.value(
        leafName(name, leaf, 'value'),
        leaf.type,
        uniforms.get(parameter)?.slice(leaf.first, leaf.first + leaf.type.width) ?? [],
      );
      return leafName(name, leaf, 'value');
    });
    return this.emitter.library.assemble(type, leaves);
  }

  private value(name: string, type: Vector, values: number[]): void {
    this.args.push({ declaration: `${typeName(type)} ${name}`, type, values });
  }
}
