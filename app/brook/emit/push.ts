// A body reaches a `vout` through a cursor: x counts its pushes, and y is where in the stream the first one goes.
import type { Variable } from '../tree.ts';
import type { Library } from './library.ts';
import { handleOf, type Memory } from './memory.ts';
import { declaredTypeName, variableName } from './names.ts';

/** As a cursor's y it is past the end of any stream, so pushes are only counted. */
export const NOWHERE = '0xffffffffu';

export const cursorName = ({ name }: Variable): string => `${name}_cursor`;

export function pushed(vout: Variable, library: Library, memory: Memory): string {
  const handle = { ...handleOf(vout), name: 'stream' };
  const push = library.helper(
    'void',
    `push_${declaredTypeName(vout.type)}`,
    [...memory.parameters(handle), 'uint2 *cursor', `${library.type(vout.type)} value`],
    () => [
      'const uint first = (*cursor).y, at = first + (*cursor).x, room = stream_size.x * stream_size.y * stream_size.z;',
      '(*cursor).x += 1;',
      'if (first >= room || at >= room) return;',
      memory.store(handle, memory.siteAt(handle, 'at'), 'value'),
    ],
  );
  const args = [...memory.arguments(handleOf(vout)), cursorName(vout), `*${variableName(vout)}`];
  return `${vout.limit ? `if ((*${cursorName(vout)}).x < ${vout.limit}) ` : ''}${push}(${args.join(', ')});`;
}
