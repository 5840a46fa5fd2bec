// The kernel that runs a body at each position of a domain.
import { product, roundUp } from '../../arrays/elements.ts';
import { sum } from '../../model/lists.ts';
import { block, range, type Code } from '../../plan/code.ts';
import { shapeWithRank } from '../../plan/groups.ts';
import { isFlat, type Arrangement } from '../layout.ts';
import { extentOf, type Call, type Extent, type Stream } from '../program.ts';
import { isIndexed, voutsOf, type Variable } from '../tree.ts';
import { autoGroup, bytesOfElement, isDirect } from '../tuning.ts';
import type { Vector } from '../types.ts';
import { Signature, type Emitter, type Launch } from './entry.ts';
import { ownGroup } from './groups.ts';
import type { Handle, Site } from './memory.ts';
import { laneOf, sharedName, typeName } from './names.ts';
import { nativeSize } from './passes.ts';
import { cursorName, NOWHERE } from './push.ts';
import { IS_WRITING, offsetsArgument } from './vout.ts';

export interface MapCall extends Call {
  /** Copies that hold the outputs' old values, since a kernel cannot read an image that it writes. */
  before?: Map<Variable, Stream>;
}

const plus = (base: string, offset: number): string => (offset > 0 ? `${base} + ${offset}` : base);

function itemsOf([x, y, z]: Extent, width: number, { layout, fold }: Arrangement): number[] {
  const flat = Math.ceil((x * y * z) / width);
  if (isFlat(layout)) return layout === 'buffer' ? [flat] : [Math.min(flat, fold), Math.ceil(flat / fold)];
  return layout === 'image3d' ? [Math.ceil(x / width), y, z] : [Math.ceil(x / width), y * z];
}

/** A work-item takes `width` neighbouring elements: its lanes. */
export class MapKernel {
  private readonly emitter: Emitter;
  private readonly call: MapCall;
  private readonly width: number;
  private readonly isFlat: boolean;
  /** The source is for export, so it must suit any domain of the same rank, not only this one. */
  private readonly isGeneral: boolean;
  private readonly z: string;
  private readonly signature: Signature;
  private readonly loads: Code[] = [];
  private readonly stores: Code[] = [];
  private usesPosition: boolean;

  constructor(emitter: Emitter, call: MapCall, width: number, isGeneral: boolean) {
    this.emitter = emitter;
    this.call = call;
    this.width = width;
    this.isGeneral = isGeneral;
    this.isFlat = isFlat(emitter.memory.arrangement.layout);
    this.z = call.domain[2] > 1 || isGeneral || emitter.memory.arrangement.layout === 'image3d' ? 'z' : '0';
    this.signature = new Signature(emitter);
    this.usesPosition = call.kernel.usesPosition;
  }

  /** `step` tells this call's scratch arrays from those of others. */
  emit(group: number[] | null, step: string): Launch {
    const { emitter, width } = this;
    const { kernel, domain } = this.call;
    const { arrangement } = emitter.memory;
    const items = itemsOf(domain, width, arrangement);
    let local = group ? shapeWithRank(group, items.length) : autoGroup(items, arrangement.layout, emitter.machine);
    if (kernel.usesGroup) local = ownGroup(kernel, items, group, width);
    const global = items.map((size, axis) => roundUp(size, local[axis]));
    // Without a bounds test, a CPU runtime can vectorise.
    const isExact = !this.isGeneral && product(global) * width === product(domain);

    const passed = [...kernel.parameters, ...kernel.shared].map((parameter) => this.parameter(parameter));
    this.signature.extent('domain', domain);
    const vouts = voutsOf(kernel);
    for (const vout of vouts)
      this.signature.args.push(offsetsArgument(`${vout.name}_offsets`, vout, step, 0, product(domain)));
    if (vouts.length > 0) this.signature.count(IS_WRITING, 1);
    const body = emitter.bodies.functionOf(kernel);
    const calls = range(width).map((lane) => {
      const args = [...passed.map((each) => each(lane)), ...(kernel.usesPosition ? ['position'] : [])];
      return this.guarded(lane, [
        this.usesPosition && `position = ${this.positionOf(lane)};`,
        this.pushing(vouts, lane, `${body}(${args.join(', ')});`),
      ]);
    });
    const stores = vouts.length > 0 && this.stores.length > 0 ? block(`if (${IS_WRITING})`, this.stores) : this.stores;
    const code = [this.opening(isExact), this.usesPosition && 'int4 position;', this.loads, calls, stores];
    const comment = `Runs ${kernel.name} at each position of the domain${width > 1 ? `, ${width} for each work-item` : ''}.`;
    const isGroupFree = !group && !kernel.usesGroup;
    return emitter.launch(kernel.name, comment, code, { global, local, isGroupFree, args: this.signature.args });
  }

  /** Gives an invocation its value and its cursor for each `vout`. */
  private pushing(vouts: Variable[], lane: number, invocation: string): Code {
    if (vouts.length === 0) return invocation;
    const { library } = this.emitter;
    const index = plus(this.isFlat ? 'first' : `((size_t)${this.z} * domain.y + y) * domain.x + first`, lane);
    const offset = ({ name }: Variable): string => `${name}_offsets[${index}]`;
    return block(
      '',
      vouts.map((vout) => [
        `${library.type(vout.type)} ${vout.name}_next = ${library.zero(vout.type)};`,
        `uint2 ${cursorName(vout)} = (uint2)(0u, ${IS_WRITING} ? ${offset(vout)} : ${NOWHERE});`,
      ]),
      invocation,
      vouts.map((vout) => `if (!${IS_WRITING}) ${offset(vout)} = ${cursorName(vout)}.x;`),
    );
  }

  private guarded(lane: number, code: Code): Code {
    const { domain } = this.call;
    const hasTail = this.isGeneral || (this.isFlat ? product(domain) : domain[0]) % this.width !== 0;
    return hasTail && lane > 0 ? block(`if (first + ${lane} < end)`, code) : code;
  }

  private opening(isExact: boolean): Code {
    const { layout } = this.emitter.memory.arrangement;
    const item = layout === 'folded' ? 'get_global_id(1) * get_global_size(0) + get_global_id(0)' : 'get_global_id(0)';
    const along = `item = ${item}, first = ${this.width > 1 ? `item * ${this.width}` : 'item'}`;
    if (this.isFlat)
      return [
        `const size_t ${along};`,
        !isExact && ['const size_t end = (size_t)domain.x * domain.y * domain.z;', 'if (first >= end) return;'],
      ];
    let rows = 'y = get_global_id(1)';
    if (layout === 'image3d') rows += ', z = get_global_id(2)';
    else if (this.z === 'z') rows = 'row = get_global_id(1), y = row % domain.y, z = row / domain.y';
    const beyond = `first >= end || y >= domain.y${this.z === 'z' ? ' || z >= domain.z' : ''}`;
    return [
      `const int ${along};`,
      `const int ${rows};`,
      !isExact && ['const int end = domain.x;', `if (${beyond}) return;`],
    ];
  }

  private positionOf(lane: number): string {
    const [at, { domain }] = [plus('first', lane), this.call];
    if (!this.isFlat) return `(int4)(${at}, y, ${this.z}, 0)`;
    if (domain[1] * domain[2] === 1 && !this.isGeneral) return `(int4)((int)${at}, 0, 0, 0)`;
    const unflatten = this.emitter.library.helper('int4', 'position_of', ['uint index', 'int4 size'], () => [
      'const int row = index / size.x, z = size.z > 1 ? row / size.y : 0;',
      'return (int4)((int)index - row * size.x, row - z * size.y, z, 0);',
    ]);
    return `${unflatten}(${at}, domain)`;
  }

  /** The unit that holds this lane. */
  private site({ pack }: Handle, lane: number): Site {
    const along = plus(
      pack === 1 ? 'first' : pack === this.width ? 'item' : `item * ${this.width / pack}`,
      Math.floor(lane / pack),
    );
    return this.isFlat ? along : [along, 'y', this.z];
  }

  private handle({ name, type }: Pick<Handle, 'name' | 'type'>, stream: Stream, isWritten: boolean): Handle {
    const { machine } = this.emitter;
    const [{ pack }, streams] = [this.emitter.storageOf(stream), [...this.call.streams.values()]];
    const isAlone = streams.filter((other) => other === stream).length === 1;
    const isLarge = sum(streams, (each) => product(each.shape) * bytesOfElement(each)) > machine.cacheBytes;
    const isStreamed =
      machine.kind === 'cpu' &&
      isLarge &&
      isAlone &&
      this.call.kept.size === 0 &&
      pack > 1 &&
      pack * bytesOfElement(stream) >= 16;
    const handle = { name, type, pack, isWritten, isStreamed };
    this.signature.stream(handle, stream, isAlone);
    return handle;
  }

  /** Gives the value in each lane. */
  private read(handle: Handle): (lane: number) => string {
    const { name, type, pack } = handle;
    const load = (lane: number): string => this.emitter.memory.load(handle, this.site(handle, lane));
    if (pack === 1) return load;
    const unit = typeName({ ...(type as Vector), width: pack });
    for (const at of range(this.width / pack)) this.loads.push(`const ${unit} ${name}_unit${at} = ${load(at * pack)};`);
    return (lane) => laneOf(`${name}_unit${Math.floor(lane / pack)}`, lane % pack, pack);
  }

  private resized(handle: Handle, stream: Stream): string {
    const { library, memory } = this.emitter;
    const site = ['x', 'y', 'z'].map((axis, at) => {
      const size = extentOf(stream.shape)[at];
      if (size === 1 || size === this.call.domain[at]) return size === 1 ? '0' : `position.${axis}`;
      const resize = library.helper(
        'int',
        'resized',
        ['int at', 'int size', 'int domain'],
        () => 'return (int)((ulong)at * size / domain);',
      );
      return `${resize}(position.${axis}, ${handle.name}_size.${axis}, domain.${axis})`;
    });
    this.usesPosition = true;
    return memory.load(handle, site);
  }

  private output(parameter: Variable, handle: Handle): void {
    const { library, memory } = this.emitter;
    const { name, type, pack } = handle;
    const before = this.call.before?.get(parameter);
    const old =
      this.call.kept.has(parameter) &&
      this.read(before ? this.handle({ name: `${name}_before`, type }, before, false) : handle);
    const lanes = range(this.width).map((lane) => `${name}_${lane}`);
    this.loads.push(`${library.type(type)} ${lanes.map((lane) => `${lane} = ${library.zero(type)}`).join(', ')};`);
    if (old) this.loads.push(lanes.map((lane, at) => this.guarded(at, `${lane} = ${old(at)};`)));
    for (let first = 0; first < this.width; first += pack) {
      const unit =
        pack > 1
          ? `(${typeName({ ...(type as Vector), width: pack })})(${lanes.slice(first, first + pack).join(', ')})`
          : lanes[first];
      this.stores.push(this.guarded(first, memory.store(handle, this.site(handle, first), unit)));
    }
  }

  /** Gives what to pass to the body in each lane. */
  private parameter(parameter: Variable): (lane: number) => string {
    const { name, role } = parameter;
    const stream = this.call.streams.get(parameter);
    const always = (text: string) => (): string => text;
    if (role === 'shared') {
      const { type, extents } = parameter;
      const declaration = `__local ${this.emitter.library.type(type)} *${sharedName(parameter)}`;
      this.signature.args.push({ declaration, localBytes: nativeSize(type).bytes * (extents[0] ?? 1) });
      return always(sharedName(parameter));
    }
    if (!stream || isIndexed(parameter)) return always(this.signature.passed(parameter, this.call));
    if (role === 'vout')
      return always(`${this.signature.passed(parameter, this.call)}, &${cursorName(parameter)}, &${name}_next`);
    const handle = this.handle(parameter, stream, role === 'output');
    if (role === 'input')
      return isDirect(parameter, stream, this.call) ? this.read(handle) : always(this.resized(handle, stream));
    this.output(parameter, handle);
    return (lane) => `&${name}_${lane}`;
  }
}
