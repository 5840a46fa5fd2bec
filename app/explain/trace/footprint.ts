const GRANULE_BYTES = 32;

/** The bytes of one array that a work-group has touched. */
export class Footprint {
  /** A bit for each byte. */
  private readonly granules = new Map<number, number>();
  private readonly sectors = new Set<number>();
  private readonly sectorBytes: number;

  constructor(sectorBytes: number) {
    this.sectorBytes = sectorBytes;
  }

  /** Gives what is new. */
  add(addresses: number[], bytes: number): { newBytes: number; newSectors: number } {
    const before = this.sectors.size;
    let [newBytes, granule, mask] = [0, NaN, 0];
    const flush = (): void => {
      if (mask === 0) return;
      const known = this.granules.get(granule) ?? 0;
      if (known === 0) this.sectors.add(Math.floor((granule * GRANULE_BYTES) / this.sectorBytes));
      for (let fresh = mask & ~known; fresh !== 0; fresh &= fresh - 1) newBytes++;
      if (mask & ~known) this.granules.set(granule, known | mask);
    };
    for (const address of addresses)
      for (let [at, end] = [address, address + bytes]; at < end;) {
        const own = Math.floor(at / GRANULE_BYTES);
        const [from, count] = [at - own * GRANULE_BYTES, Math.min(end, (own + 1) * GRANULE_BYTES) - at];
        if (own !== granule) {
          flush();
          [granule, mask] = [own, 0];
        }
        mask |= (-1 >>> (GRANULE_BYTES - count)) << from;
        at += count;
      }
    flush();
    return { newBytes, newSectors: this.sectors.size - before };
  }
}
