// The loops of a routine that objdump has listed, for x86 and ARM. Compilers reorder blocks, so addresses do not tell.
export interface Block {
  instructions: string[];
  next: Block[];
  previous: Block[];
}

/** One turn of a loop, or the whole routine. */
export interface Region {
  /** Those of its loops included. */
  blocks: Set<Block>;
  /** Where a turn starts. */
  heads: Set<Block>;
  loops: Region[];
}

const JUMP = /:\t(?:j[a-z]+|b|b\.\w+|[ct]bn?z)\s(?:.*\s)?([0-9a-f]+) </;
const NO_WAY_ON = /:\t(?:notrack )?(?:jmpq?|retq?|ud2|br?)(?:\s|$)/;

function blocksOf(instructions: string[]): Block[] {
  const targets = new Set(instructions.map((line) => JUMP.exec(line)?.[1]));
  const starts = new Map<string, Block>();
  let open: Block | null = null;
  for (const line of instructions) {
    const address = line.slice(0, line.indexOf(':')).trim();
    if (!open || targets.has(address)) starts.set(address, (open = { instructions: [], next: [], previous: [] }));
    open.instructions.push(line);
    if (JUMP.test(line) || NO_WAY_ON.test(line)) open = null;
  }
  const blocks = [...starts.values()];
  blocks.forEach((block, at) => {
    const last = block.instructions[block.instructions.length - 1];
    const ways = [starts.get(JUMP.exec(last)?.[1] ?? ''), NO_WAY_ON.test(last) ? undefined : blocks.at(at + 1)];
    block.next = ways.flatMap((way) => way ?? []);
    for (const next of block.next) next.previous.push(block);
  });
  return blocks;
}

/** The blocks that can run after `start`, or before it, within one turn of a region. */
export function reachedFrom(start: Block, way: 'next' | 'previous', { blocks, heads }: Region): Set<Block> {
  const onward = (from: Block): Block[] =>
    from[way].filter((to) => blocks.has(to) && !heads.has(way === 'next' ? to : from));
  const reached = new Set(onward(start));
  for (const block of reached) for (const to of onward(block)) reached.add(to);
  return reached;
}

export function regionOf(instructions: string[]): Region {
  const all = blocksOf(instructions);
  const order = new Map(all.map((block, at) => [block, at]));
  // Every cycle has a jump backwards.
  const jumpedBackTo = new Set(all.flatMap((from, at) => from.next.filter((to) => (order.get(to) ?? 0) <= at)));
  const withLoops = (blocks: Set<Block>, heads: Set<Block>): Region => {
    const region: Region = { blocks, heads, loops: [] };
    for (const start of blocks) {
      if (!jumpedBackTo.has(start) || region.loops.some((loop) => loop.blocks.has(start))) continue;
      const after = reachedFrom(start, 'next', region);
      if (!after.has(start)) continue;
      const cycle = new Set([...reachedFrom(start, 'previous', region)].filter((block) => after.has(block)));
      const entries = [...cycle].filter(({ previous }) => previous.some((block) => !cycle.has(block)));
      region.loops.push(withLoops(cycle, new Set(entries.length > 0 ? entries : [start])));
    }
    return region;
  };
  return withLoops(new Set(all), new Set());
}
