/** Of a file's plain data: whether this is a map, and neither a list nor a scalar. */
export const isMap = <Item = unknown>(value: unknown): value is Record<string, Item> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
