// A guessed work-group may shrink for a device that cannot take it, unless the kernel counts on its size.
import { product } from '../../arrays/elements.ts';
import { requiredGroupOf } from '../../c/kernels.ts';
import { has, openerOf, type Token } from '../../c/tokens.ts';
import type { Device } from '../../model/devices/device.ts';
import { fitsDevice } from '../../plan/groups.ts';
import type { KernelAnalysis, Layout } from './kernel-analysis.ts';

/** A kernel's limit may be as low as 32, so a number from these up could stand for a group, a side, or half of one. */
const LEAST_LIKE_GROUP = { flat: 15, tiled: 3 };

/** Whether the number is a length in a declaration. An array that is too large does no harm. */
function isLength(code: Token[], at: number): boolean {
  if (code[at - 1]?.text !== '[' || code[at + 1]?.text !== ']') return false;
  let name = at - 2;
  while (code[name]?.text === ']') name = openerOf(code, name) - 1;
  return code[name - 1]?.kind === 'name' && !/^(return|else|do)$/.test(code[name - 1].text);
}

/** The layout's group, if the kernel asks for its size and spells out no number that could stand for it. */
export function freeGroupOf({ kernel, code, given }: KernelAnalysis, { group }: Layout): number[] | undefined {
  const sizes = group.map(Number);
  if (given.local || requiredGroupOf(kernel) || !sizes.every((size) => Number.isInteger(Math.log2(size))))
    return undefined;
  const least = LEAST_LIKE_GROUP[sizes.filter((size) => size > 1).length > 1 ? 'tiled' : 'flat'];
  const isFixed = code.some(({ text }, at) => {
    const value = Number(/^(\d+|0x[\da-f]+)[ul]*$/i.exec(text)?.[1]);
    return value >= least && value <= product(sizes) + 1 && !isLength(code, at);
  });
  return has(code, /^get_local_size$/) && !isFixed ? sizes : undefined;
}

/** All sides are halved together, since a kernel may take its tile for a square. */
export function shrunken(group: number[], device: Device): number[] {
  if (fitsDevice(group, device) || product(group) === 1) return group;
  return shrunken(
    group.map((size) => Math.max(1, size / 2)),
    device,
  );
}
