export interface Size {
  bytes: number;
  alignment: number;
}

/** Where a compiler puts a struct's members. In OpenCL C, a scalar or vector is aligned to its own size. */
export function structLayout(members: Size[]): Size & { offsets: number[] } {
  const aligned = (offset: number, to: number): number => Math.ceil(offset / to) * to;
  let [end, alignment] = [0, 1];
  const offsets = members.map((member) => {
    const offset = aligned(end, member.alignment);
    [end, alignment] = [offset + member.bytes, Math.max(alignment, member.alignment)];
    return offset;
  });
  return { bytes: aligned(end, alignment), alignment, offsets };
}
