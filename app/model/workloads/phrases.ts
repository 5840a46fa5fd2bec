// What sentences call the built-in workloads' values, where the value and its axis's label would read badly together.
// They are no part of an axis, which is stored with each run: this way old runs get today's words too.

const packets = [4, 8, 16].map((lanes): [string, string] => [`packet${lanes}`, `a packet of ${lanes} photons`]);

/** By the axis's label, then by the value. Each must read well after "the fastest is", "with" and "for". */
export const VALUE_PHRASES: Partial<Record<string, Partial<Record<string, string>>>> = {
  Layout: {
    buffer: 'a 1-D buffer',
    buffer2d: 'a 2-D buffer',
    tiled: 'a tiled buffer',
    image2d: 'a 2-D image',
    folded: 'a folded image',
    image3d: 'a 3-D image',
  },
  'Work-group': { driver: "the driver's choice of work-group" },
  Method: {
    fused: 'the fused version',
    separate: 'the unfused version',
    host: 'a loop on the host',
    pageable: 'pageable memory',
    pinned: 'pinned memory',
    mapped: 'a map',
    overlapped: 'overlapped chunks',
    resident: 'resident data',
    template: 'a template',
    private: 'a private copy',
    generic: 'a generic pointer',
  },
  Waiting: {
    finish: 'waiting on every iteration',
    flush: 'flushing on every iteration',
    batch: 'waiting once a batch',
    graph: 'a CUDA graph',
  },
  Plan: { cooperative: 'a cooperative plan', serial: 'a serial plan' },
  'Potential source': {
    image3d: 'a potential in a 3-D image',
    buffer: 'a potential in a buffer',
    computed: 'a computed potential',
  },
  'Build options': { none: 'no build options', mad: '-cl-mad-enable', relaxed: '-cl-fast-relaxed-math' },
  Vectorisation: { scalar: 'scalar code', float4: 'float4 arithmetic', ...Object.fromEntries(packets) },
  Generator: { 'xorshift128+': 'the xorshift128+ generator', lattice: 'the lattice generator' },
  Media: { buffer: 'voxels in a buffer', image3d: 'voxels in a 3-D image' },
  'Fluence grid': { on: 'a fluence grid', off: 'no fluence grid' },
};
