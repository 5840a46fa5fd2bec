// Functions that another thread can make again. A closure cannot be sent, but its maker's name and arguments can.
type Callable = (...args: never[]) => unknown;

/** In place of a function, in what is sent. Without a maker, it is one that stays on the main thread. */
interface Recipe {
  $maker: string | null;
  args: unknown[];
}

const makers = new Map<string, (...args: never[]) => Callable>();
const recipes = new WeakMap<object, Recipe | (() => Callable)>();

function recipeOf(made: object): Recipe | undefined {
  const found = recipes.get(made);
  return typeof found === 'function' ? recipeOf(found()) : found;
}

/**
 * Call it at a module's top level. What `make` gives can be sent where its arguments can: plain data, typed arrays in
 * shared memory, and other portable functions.
 */
export function portable<Args extends unknown[], Made extends Callable>(
  name: string,
  make: (...args: Args) => Made,
): (...args: Args) => Made {
  if (makers.has(name)) throw new Error(`Two portable functions are named "${name}".`);
  makers.set(name, make as unknown as () => Made);
  return (...args) => {
    const made = make(...args);
    recipes.set(made, { $maker: name, args });
    return made;
  };
}

/** For a rare fallback. Work that has one is still shared, and a piece that calls it is done again on the main thread. */
export function mainThreadOnly<Made extends Callable>(fallback: Made): Made {
  recipes.set(fallback, { $maker: null, args: [] });
  return fallback;
}

/** Other threads get `equal()` in place of `made`. It is not asked for until then, since it may be costly to make. */
export function sentAs<Made extends Callable>(made: Made, equal: () => Made): Made {
  recipes.set(made, equal);
  return made;
}

export function isPortable(value: unknown): boolean {
  if (typeof value === 'function') return recipeOf(value)?.args.every(isPortable) ?? false;
  if (ArrayBuffer.isView(value)) return value.buffer instanceof SharedArrayBuffer;
  if (typeof value !== 'object' || value === null) return true;
  return (
    (Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype) &&
    Object.values(value).every(isPortable)
  );
}

function mapParts(value: unknown, change: (part: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(change);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, change(part)]));
}

export function pack(value: unknown): unknown {
  return mapParts(typeof value === 'function' ? recipeOf(value) : value, pack);
}

function refuse(): never {
  throw new Error('Only the main thread can do this.');
}

export function unpack(packed: unknown): unknown {
  if (typeof packed !== 'object' || packed === null || !('$maker' in packed)) return mapParts(packed, unpack);
  const { $maker: name, args } = packed as Recipe;
  if (name === null) return refuse;
  const make = makers.get(name);
  if (!make) throw new Error(`This thread has not loaded the module that makes "${name}".`);
  return make(...(args.map(unpack) as never[]));
}
