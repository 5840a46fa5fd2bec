import { Unsupported } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { cached } from '../../model/lists.ts';
import type { Argument } from '../backend.ts';
import { isOmitted } from './arguments.ts';
import type { CompiledParameter } from './compilers.ts';
import { createBuffer, type Context, type CudaBuffer } from './memory.ts';

/** What a variable is to hold. Null for its own initial value. */
type Content = CudaBuffer | Buffer | null;

interface Variable {
  memory: CudaBuffer;
  /** A copy of what the module gave it, made before it is first set. */
  initial?: CudaBuffer;
  content: Content;
  /** Of a buffer when it was copied. */
  version?: string;
}

/** A program's `__constant__` variables, which are set before a launch where they hold anything else. */
export class ConstantSymbols {
  private readonly owner: Context;
  private readonly memoryOf: (symbol: string) => CudaBuffer;
  private readonly variables = new Map<string, Variable>();

  constructor(owner: Context, memoryOf: (symbol: string) => CudaBuffer) {
    this.owner = owner;
    this.memoryOf = memoryOf;
  }

  /** What must precede a launch with these arguments. Undefined where its kernel reads no such variable. */
  setter(parameters: Pick<CompiledParameter, 'name' | 'symbol'>[], args: Argument[]): (() => void) | undefined {
    const wanted = parameters.flatMap(({ name, symbol }, at) => {
      if (!symbol) return [];
      const variable = cached(this.variables, symbol, () => ({ memory: this.memoryOf(symbol), content: null }));
      const content = contentOf(args.at(at));
      const [needed, room] = [bytesOf(content), variable.memory.bytes];
      if (needed > room)
        throw new Unsupported(`${name} is given ${formatBytes(needed)}, but is declared with ${formatBytes(room)}.`);
      if (content) variable.initial ??= this.copyOf(variable.memory);
      return { variable, content };
    });
    return wanted.length > 0 ? () => wanted.forEach(({ variable, content }) => this.set(variable, content)) : undefined;
  }

  release(): void {
    for (const { initial } of this.variables.values()) initial?.release();
  }

  private copyOf({ pointer, bytes }: CudaBuffer): CudaBuffer {
    const copy = createBuffer(this.owner, bytes);
    this.owner.cu.MemcpyDtoDAsync(copy.pointer, pointer, bytes, this.owner.stream);
    return copy;
  }

  private set(variable: Variable, content: Content): void {
    const { cu, stream, generation } = this.owner;
    const { memory, initial, content: held } = variable;
    const version = content && 'pointer' in content ? `${content.version} ${generation}` : undefined;
    const isSameValue = content instanceof Buffer && held instanceof Buffer && content.equals(held);
    if (isSameValue || (content === held && version === variable.version)) return;
    if (initial && bytesOf(content) < bytesOf(held))
      cu.MemcpyDtoDAsync(memory.pointer, initial.pointer, memory.bytes, stream);
    if (content && 'pointer' in content) cu.MemcpyDtoDAsync(memory.pointer, content.pointer, content.bytes, stream);
    else if (content) cu.MemcpyHtoDAsync(memory.pointer, content, content.length, stream);
    Object.assign(variable, { content, version });
  }
}

function contentOf(arg: Argument | undefined): Content {
  if (isOmitted(arg)) return null;
  if ('value' in arg) return Buffer.from(arg.value.buffer, arg.value.byteOffset, arg.value.byteLength);
  return 'memory' in arg ? (arg.memory as CudaBuffer) : null;
}

const bytesOf = (content: Content): number => (!content ? 0 : 'pointer' in content ? content.bytes : content.length);
