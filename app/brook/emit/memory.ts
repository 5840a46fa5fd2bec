// Loads and stores, for each layout.
import { isImageLayout } from '../../model/workloads/layouts.ts';
import type { Code } from '../../plan/code.ts';
import { isFlat, TILE, unitOf, type Arrangement } from '../layout.ts';
import { isSparse, type Variable } from '../tree.ts';
import { leavesOf, storedVector, type Leaf, type ValueType, type Vector } from '../types.ts';
import { fromStored, toStored } from './fixed.ts';
import type { Library } from './library.ts';
import { leafName, leafOf, typeName } from './names.ts';
import { imageType, texelReader, texelWriter } from './texels.ts';

/** A unit of a stream: by its coordinates or, in a flat layout, by its index. */
export type Site = string | string[];

export const coordinates = (index: string, size: string): string[] => [
  `(int)(${index} % ${size}.x)`,
  `(int)(${index} / ${size}.x % ${size}.y)`,
  `(int)(${index} / ${size}.x / ${size}.y)`,
];

/** A stream as a function's parameters: an array for each of its vectors, and its size in units. */
export interface Handle {
  name: string;
  /** As the kernel declares it. */
  type: ValueType;
  pack: number;
  isWritten: boolean;
  /** Whether its stores go past the cache. */
  isStreamed?: boolean;
}

export const handleOf = (variable: Variable): Handle => ({
  name: variable.name,
  type: variable.type,
  pack: 1,
  isWritten: isSparse(variable),
});

const STORE_PAST_CACHE = `// An output too large for the cache is not read into it first.
#if defined(__has_builtin)
#if __has_builtin(__builtin_nontemporal_store)
#define STREAM_OUT(value, address) __builtin_nontemporal_store(value, address)
#endif
#endif
#ifndef STREAM_OUT
#define STREAM_OUT(value, address) (*(address) = (value))
#endif`;

function arraysOf(handle: Handle): { array: string; unit: Vector; leaf: Leaf }[] {
  return leavesOf(handle.type).map((leaf) => ({
    leaf,
    array: leafName(handle.name, leaf, 'data'),
    unit: storedVector(unitOf(leaf, handle)),
  }));
}

export class Memory {
  readonly arrangement: Arrangement;
  private readonly library: Library;

  constructor(library: Library, arrangement: Arrangement) {
    this.library = library;
    this.arrangement = arrangement;
  }

  parameters(handle: Handle, qualifier = ''): string[] {
    const arrays = arraysOf(handle).map(({ array, unit }) => {
      if (isImageLayout(this.arrangement.layout)) return `${imageType(this.arrangement, handle.isWritten)} ${array}`;
      // Brook's vectors of three are packed, and OpenCL's are not.
      return `__global ${handle.isWritten ? '' : 'const '}${unit.width === 3 ? unit.scalar : typeName(unit)} *${qualifier}${array}`;
    });
    return [...arrays, `int4 ${handle.name}_size`];
  }

  arguments(handle: Handle): string[] {
    return [...arraysOf(handle).map(({ array }) => array), `${handle.name}_size`];
  }

  /** The element with this index in row-major order. */
  siteAt({ name }: Handle, index: string): Site {
    return isFlat(this.arrangement.layout) ? index : coordinates(index, `${name}_size`);
  }

  load(handle: Handle, site: Site): string {
    const { library, arrangement } = this;
    const at = this.address(handle, site);
    const read = (array: string, unit: Vector): string => {
      if (isImageLayout(arrangement.layout)) return `${texelReader(unit, arrangement, library)}(${array}, ${at})`;
      return unit.width === 3 ? `vload3(${at}, ${array})` : `${array}[${at}]`;
    };
    const leaves = arraysOf(handle).map(({ array, unit, leaf }) =>
      fromStored(read(array, unit), unitOf(leaf, handle), library),
    );
    return library.assemble(handle.type, leaves);
  }

  store(handle: Handle, site: Site, value: string): Code {
    const { library, arrangement } = this;
    const at = this.address(handle, site);
    return arraysOf(handle).map(({ array, unit, leaf }) => {
      const part = toStored(leafOf(value, leaf), unitOf(leaf, handle), library);
      if (isImageLayout(arrangement.layout))
        return `${texelWriter(unit, arrangement, library)}(${array}, ${at}, ${part});`;
      if (unit.width === 3) return `vstore3(${part}, ${at}, ${array});`;
      if (!handle.isStreamed) return `${array}[${at}] = ${part};`;
      return `${library.need('STREAM_OUT', () => STORE_PAST_CACHE)}((${part}), &${array}[${at}]);`;
    });
  }

  private address({ name, pack }: Handle, site: Site): string {
    const { library } = this;
    const { layout, fold } = this.arrangement;
    const coordinates = ['int4 size', 'int x', 'int y', 'int z'];
    let index = String(site);
    if (typeof site !== 'string') {
      const [x, y, z] = site;
      if (layout === 'image3d') return `(int4)(${x}, ${y}, ${z}, 0)`;
      if (layout === 'image2d') return `(int2)(${x}, ${z === '0' ? y : `${z} * ${name}_size.y + ${y}`})`;
      if (layout === 'tiled') {
        const tiled = library.helper('size_t', 'tiled_index', [...coordinates, 'uint across'], () => [
          `// Tiles of ${TILE} x ${TILE} elements follow each other row by row. \`across\` is their width in units.`,
          'if (size.y == 1 && size.z == 1) return x;',
          'const uint row = z * size.y + y, tiles = (size.x + across - 1) / across;',
          `return (((size_t)(row / ${TILE}) * tiles + x / across) * ${TILE} + row % ${TILE}) * across + x % across;`,
        ]);
        return `${tiled}(${name}_size, ${site.join(', ')}, ${TILE / pack})`;
      }
      const rowMajor = library.helper(
        'size_t',
        'row_major',
        coordinates,
        () => 'return (size_t)(z * size.y + y) * size.x + x;',
      );
      index = `${rowMajor}(${name}_size, ${site.join(', ')})`;
    }
    if (layout !== 'folded') return index;
    return `${library.helper('int2', 'folded', ['uint index'], () => `return (int2)((int)(index % ${fold}), (int)(index / ${fold}));`)}(${index})`;
  }
}
