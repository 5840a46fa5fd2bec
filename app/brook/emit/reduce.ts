// Unless its body commutes, a reduction only ever combines neighbours, left with right, so that order is kept.
import { product, roundUp } from '../../arrays/elements.ts';
import { block, type Code } from '../../plan/code.ts';
import { isFlat } from '../layout.ts';
import { tileOf, type Call } from '../program.ts';
import type { Vector } from '../types.ts';
import { Signature, type Emitter, type Launch } from './entry.ts';
import { coordinates, type Handle, type Site } from './memory.ts';
import { typeName } from './names.ts';
import { commutativeOperation, isContiguous, nativeSize, passesOf, type Pass } from './passes.ts';
import { foldBlocks, foldRun, lanewise, type Fold } from './runs.ts';

function tileInUnits(call: Call, pack: number): number[] {
  const [x, y, z] = tileOf(call).tile;
  return [Math.ceil(x / pack), y, z];
}

/** The coordinates of unit `at`. A CPU is slow to divide by a variable, so the tile's extents are spelt out. */
function placeInTile(tile: number[]): string[] {
  return tile.map((size, axis) => {
    const [before, after] = [product(tile.slice(0, axis)), product(tile.slice(axis + 1))];
    return size === 1 ? '0' : `(int)(at${before > 1 ? ` / ${before}` : ''}${after > 1 ? ` % ${size}` : ''})`;
  });
}

/** Statements that leave unit `at` of the tile in `unit`. */
function loadUnit({ memory, library }: Emitter, call: Call, handle: Handle, { hasTeams }: Pass): Code {
  const type =
    handle.pack > 1 ? typeName({ ...(handle.type as Vector), width: handle.pack }) : library.type(handle.type);
  const load = (site: Site): string => `const ${type} unit = ${memory.load(handle, site)};`;
  if (isFlat(memory.arrangement.layout) && isContiguous(call)) return load('(size_t)target * units + at');
  const inside = hasTeams ? coordinates('at', 'tile') : placeInTile(tileInUnits(call, handle.pack));
  const [corner, axes] = [coordinates('target', 'domain'), ['x', 'y', 'z']];
  return [axes.map((axis, at) => `const int ${axis} = ${corner[at]} * tile.${axis} + ${inside[at]};`), load(axes)];
}

const unitCount = (pack: number): string => (pack > 1 ? `(count + ${pack - 1}) / ${pack}` : 'count');

/** Names the work-item's `target`, the `first` unit of its run, and the `units` of its tile: none if it is surplus. */
function placeAlong({ run, isInterleaved }: Pass, pack: number, targets: number): Code {
  return [
    '// A team of work-items folds one chunk of the `count` elements that go into one element of the target.',
    'const uint team = 1u << team_bits, member = get_global_id(0) & (team - 1), job = get_global_id(0) >> team_bits;',
    `const uint target = ${targets === 1 ? 'job < chunks ? 0 : 1' : 'job / chunks'};`,
    `const uint first = ${isInterleaved ? `(job - target * chunks) * team * ${run} + member` : `((job - target * chunks) * team + member) * ${run}`};`,
    `const uint units = target < (uint)(domain.x * domain.y * domain.z) ? ${unitCount(pack)} : 0;`,
  ];
}

/** As `placeAlong`, for a pass that goes across the tiles. */
function placeAcross({ run }: Pass, pack: number): Code {
  return [
    '// A work-item folds one chunk of the `count` elements that go into one element of the target.',
    'const uint targets = domain.x * domain.y * domain.z, member = 0, job = get_global_id(0);',
    `const uint target = job % targets, first = job / targets * ${run}, units = ${unitCount(pack)};`,
  ];
}

/** Leaves the team's total with its first member. */
function foldTeam({ run, isInterleaved }: Pass, fold: Fold): Code {
  const partner = fold('totals[get_local_id(0) + gap]', 'total');
  if (isInterleaved)
    return block(
      'for (uint gap = team / 2; gap > 0; gap /= 2)',
      'if (member - gap < gap) totals[get_local_id(0)] = total;',
      'barrier(CLK_LOCAL_MEM_FENCE);',
      `if (member < gap && first + gap < units) ${partner}`,
    );
  return block(
    'for (uint gap = 1; gap < team; gap *= 2)',
    'if ((member & (2 * gap - 1)) == gap) totals[get_local_id(0)] = total;',
    'barrier(CLK_LOCAL_MEM_FENCE);',
    `if ((member & (2 * gap - 1)) == 0 && first + gap * ${run} < units) ${partner}`,
  );
}

/** `from` and `to` name scratch arrays. The first pass reads the stream instead. */
function emitPass(emitter: Emitter, call: Call, pass: Pass, from: string | null, to: string): Launch {
  const { library, memory } = emitter;
  const { kernel, domain } = call;
  const { source, element } = tileOf(call);
  const [type, { bytes }, targets] = [library.type(element), nativeSize(element), product(domain)];
  const pack = from ? 1 : emitter.storageOf(source).pack;
  const signature = new Signature(emitter);
  const partial = pass.isAcross ? '(size_t)at * targets + target' : '(size_t)target * count + at';
  let [load, store]: Code[] = [`const ${type} unit = earlier[${partial}];`, false];
  const passed = kernel.parameters.map((parameter) => {
    const [{ name, role }, stream] = [parameter, call.streams.get(parameter)];
    if (!stream || role === 'gather') return signature.passed(parameter, call);
    const handle = { name, type: parameter.type, pack: role === 'input' ? pack : 1, isWritten: role !== 'input' };
    if (role === 'input' && from)
      signature.args.push({
        declaration: `__global const ${type} *restrict earlier`,
        scratch: from,
        bytes: targets * pass.length * bytes,
      });
    else signature.stream(handle, stream);
    if (role !== 'input') store = memory.store(handle, memory.siteAt(handle, 'target'), 'total');
    else if (!from) load = loadUnit(emitter, call, handle, pass);
    return role;
  });
  signature.args.push({
    declaration: `__global ${type} *restrict partials`,
    scratch: to,
    bytes: targets * pass.chunks * bytes,
  });
  if (pass.hasTeams) signature.args.push({ declaration: `__local ${type} *totals`, localBytes: pass.group * bytes });
  signature.extent('domain', domain);
  signature.extent('tile', tileInUnits(call, pack));
  signature.count('count', pass.length);
  signature.count('team_bits', Math.log2(pass.team));
  signature.count('chunks', pass.chunks);

  const body = emitter.bodies.functionOf(kernel);
  const fold: Fold = (right, left) =>
    `${body}(${passed.map((text) => (text === 'input' ? right : text === 'accumulator' ? `&${left}` : text)).join(', ')});`;
  const units = { pack, type, load, fold };
  const operation = pass.hasBlocks && pack > 1 && commutativeOperation(kernel);
  const whole = operation ? lanewise(operation, { ...(element as Vector), width: pack }, library) : null;
  const code = [
    pass.isAcross ? placeAcross(pass, pack) : placeAlong(pass, pack, targets),
    `${type} total = ${library.zero(element)};`,
    pass.hasBlocks ? foldBlocks(pass, units, whole) : foldRun(pass, units),
    pass.hasTeams && foldTeam(pass, fold),
    block('if (member == 0 && first < units)', 'if (chunks > 1) partials[job] = total;', block('else', store)),
  ];
  const comment = `Folds ${from ? 'the partials of an earlier launch' : 'each tile of the stream'} with ${kernel.name}${pass.isInterleaved || pass.isHalved || whole ? '' : ', in order'}. Several chunks leave partials.`;
  const global = [roundUp(targets * pass.chunks * pass.team, pass.group)];
  return emitter.launch(from ? `${kernel.name}_partials` : kernel.name, comment, code, {
    global,
    local: [pass.group],
    isGroupFree: !pass.hasTeams,
    args: signature.args,
  });
}

/** `name` tells this call's scratch arrays from those of others. */
export function emitReduction(emitter: Emitter, call: Call, group: number[] | null, name: string): Launch[] {
  const scratch = (pass: number): string => `partials of ${name}, pass ${pass + 1}`;
  const passes = passesOf(call, emitter.storageOf(tileOf(call).source).pack, group, emitter.machine);
  return passes.map((pass, at) => emitPass(emitter, call, pass, at > 0 ? scratch(at - 1) : null, scratch(at)));
}
