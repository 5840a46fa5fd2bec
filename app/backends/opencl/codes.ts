// OpenCL's numbers for images and samplers.

/** By the number of extents. */
export const IMAGE_TYPES: Record<number, number> = { 1: 0x10f4, 2: 0x10f1, 3: 0x10f2 };
export const LAYERED_TYPES: Record<number, number> = { 2: 0x10f5, 3: 0x10f3 };
/** By the number of channels. */
export const USUAL_ORDERS = { 1: 0x10b0, 2: 0x10b2, 4: 0x10b5 };
export const CHANNEL_TYPES = {
  char: 0x10d7,
  short: 0x10d8,
  int: 0x10d9,
  uchar: 0x10da,
  ushort: 0x10db,
  uint: 0x10dc,
  half: 0x10dd,
  float: 0x10de,
};
export const NORMALIZED_TYPES = { ...CHANNEL_TYPES, char: 0x10d0, short: 0x10d1, uchar: 0x10d2, ushort: 0x10d3 };
export const ADDRESSING = {
  none: 0x1130,
  'clamp-to-edge': 0x1131,
  clamp: 0x1132,
  repeat: 0x1133,
  'mirrored-repeat': 0x1134,
};
export const FILTERS = { nearest: 0x1140, linear: 0x1141 };
