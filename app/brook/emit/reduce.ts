// Unless its body commutes, a reduction only ever combines neighbours, left with right, so that order is kept.
import { product, roundUp } from '../../arrays/elements.ts';
import { block, type Code } from '../../plan/code.ts';
import { isFlat } from '../layout.ts';
import { extentOf, tileOf, type Call } from '../program.ts';
import type { Vector } from '../types.ts';
import { Signature, type Emitter, type Launch } from './entry.ts';
import { coordinates, type Handle, type Site } from './memory.ts';
import { laneOf, typeName } from './names.ts';
import { nativeSize, passesOf, type Pass } from './passes.ts';

/** The statement that folds one value into another. */
type Fold = (right: string, left: string) => string;

/** Statements that leave unit `at` of the tile in `unit`. */
function loadUnit({ memory, library }: Emitter, call: Call, handle: Handle): Code {
  const { source, tile } = tileOf(call);
  const [width, height] = extentOf(source.shape);
  const type =
    handle.pack > 1 ? typeName({ ...(handle.type as Vector), width: handle.pack }) : library.type(handle.type);
  const load = (site: Site): string => `const ${type} unit = ${memory.load(handle, site)};`;
  const isInOrder = tile[1] * tile[2] === 1 || (tile[0] === width && (tile[2] === 1 || tile[1] === height));
  if (isFlat(memory.arrangement.layout) && isInOrder) return load('(size_t)target * units + at');
  const [corner, inside, axes] = [coordinates('target', 'domain'), coordinates('at', 'tile'), ['x', 'y', 'z']];
  return [axes.map((axis, at) => `const int ${axis} = ${corner[at]} * tile.${axis} + ${inside[at]};`), load(axes)];
}

/** Leaves in `total` the fold of this work-item's run of units. */
function foldRun({ run, isInterleaved }: Pass, pack: number, type: string, load: Code, fold: Fold): Code {
  const unit = (k: string | number): string => `first + ${k}${isInterleaved ? ' * team' : ''}`;
  const foldLanes = (first: number, count: number, isWhole: boolean): Code => {
    if (count === 1) return `${type} lane${first} = ${laneOf('unit', first, pack)};`;
    const middle = first + count / 2;
    const guard = isWhole ? '' : `if (at * ${pack} + ${middle} < count) `;
    return [
      foldLanes(first, count / 2, isWhole),
      foldLanes(middle, count / 2, isWhole),
      guard + fold(`lane${middle}`, `lane${first}`),
    ];
  };
  const step = (isWhole: boolean): Code => [
    `const uint at = ${unit('k')};`,
    load,
    foldLanes(0, pack, isWhole),
    'if (k == 0) total = lane0;',
    `else ${fold('lane0', 'total')}`,
  ];
  return [
    block(
      `if (first < units && ${unit(run - 1)} < count${pack > 1 ? ` / ${pack}` : ''})`,
      '#pragma unroll',
      block(`for (uint k = 0; k < ${run}; k++)`, step(true)),
    ),
    block('else', block(`for (uint k = 0; k < ${run} && ${unit('k')} < units; k++)`, step(false))),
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
  const { source, tile, element } = tileOf(call);
  const [type, { bytes }, targets] = [library.type(element), nativeSize(element), product(domain)];
  const pack = from ? 1 : emitter.storageOf(source).pack;
  const signature = new Signature(emitter);
  let [load, store]: Code[] = [`const ${type} unit = earlier[(size_t)target * count + at];`, false];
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
    else if (!from) load = loadUnit(emitter, call, handle);
    return role;
  });
  signature.args.push({
    declaration: `__global ${type} *restrict partials`,
    scratch: to,
    bytes: targets * pass.chunks * bytes,
  });
  if (pass.hasTeams) signature.args.push({ declaration: `__local ${type} *totals`, localBytes: pass.group * bytes });
  signature.extent('domain', domain);
  signature.extent('tile', [Math.ceil(tile[0] / pack), tile[1], tile[2]]);
  signature.count('count', pass.length);
  signature.count('team_bits', Math.log2(pass.team));
  signature.count('chunks', pass.chunks);

  const body = emitter.bodies.functionOf(kernel);
  const fold: Fold = (right, left) =>
    `${body}(${passed.map((text) => (text === 'input' ? right : text === 'accumulator' ? `&${left}` : text)).join(', ')});`;
  const code = [
    '// A team of work-items folds one chunk of the `count` elements that go into one element of the target.',
    'const uint team = 1u << team_bits, member = get_global_id(0) & (team - 1), job = get_global_id(0) >> team_bits;',
    `const uint target = ${targets === 1 ? 'job < chunks ? 0 : 1' : 'job / chunks'};`,
    `const uint first = ${pass.isInterleaved ? `(job - target * chunks) * team * ${pass.run} + member` : `((job - target * chunks) * team + member) * ${pass.run}`};`,
    `const uint units = target < (uint)(domain.x * domain.y * domain.z) ? ${pack > 1 ? `(count + ${pack - 1}) / ${pack}` : 'count'} : 0;`,
    `${type} total = ${library.zero(element)};`,
    foldRun(pass, pack, type, load, fold),
    pass.hasTeams && foldTeam(pass, fold),
    block('if (member == 0 && first < units)', 'if (chunks > 1) partials[job] = total;', block('else', store)),
  ];
  const comment = `Folds ${from ? 'the partials of an earlier launch' : 'each tile of the stream'} with ${kernel.name}${pass.isInterleaved ? '' : ', in order'}. Several chunks leave partials.`;
  const global = [roundUp(targets * pass.chunks * pass.team, pass.group)];
  return emitter.launch(from ? `${kernel.name}_partials` : kernel.name, comment, code, {
    global,
    local: [pass.group],
    args: signature.args,
  });
}

/** `name` tells this call's scratch arrays from those of others. */
export function emitReduction(emitter: Emitter, call: Call, group: number[] | null, name: string): Launch[] {
  const scratch = (pass: number): string => `partials of ${name}, pass ${pass + 1}`;
  const passes = passesOf(call, emitter.storageOf(tileOf(call).source).pack, group, emitter.machine);
  return passes.map((pass, at) => emitPass(emitter, call, pass, at > 0 ? scratch(at - 1) : null, scratch(at)));
}
