/** A CPU core's first cache: 32 KiB in 8 ways, which forgets the line that was used longest ago. */
export class Cache {
  private static readonly WAYS = 8;
  private static readonly SETS = 64;
  /** Each set's lines, the latest first. */
  private readonly lines = new Float64Array(Cache.SETS * Cache.WAYS).fill(NaN);

  /** Whether it lacked the line. */
  misses(line: number): boolean {
    const { lines } = this;
    const start = Math.abs(line % Cache.SETS) * Cache.WAYS;
    let way = 0;
    while (way < Cache.WAYS - 1 && lines[start + way] !== line) way++;
    const isMiss = lines[start + way] !== line;
    for (; way > 0; way--) lines[start + way] = lines[start + way - 1];
    lines[start] = line;
    return isMiss;
  }
}
