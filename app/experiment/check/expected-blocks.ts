// An expression's expected values. Those that each take a loop, as a matrix product's do, are kept for the next variant.
import { storedBlocks, translatedBlocks } from '../../arrays/formula-blocks.ts';
import { overPieces, sharedArray, type Visit } from '../../arrays/pieces.ts';
import type { Blocks, Translation } from '../../expression/blocks.ts';
import { cached } from '../../model/lists.ts';

/** Each variant needs them for two sets of inputs. */
const KEPT = 2;
const MAX_KEPT_LENGTH = 2 ** 22;

const kept = new Map<string, Blocks | null>();

/** `inputs` must tell apart all that the translation reads: its source has only the numbers. */
export function expectedBlocks(translation: Translation, length: number, inputs: unknown): Blocks {
  const blocks = translatedBlocks(translation);
  if (!translation.hasLoop || length > MAX_KEPT_LENGTH) return blocks;
  const store = (): Blocks | null => {
    const values = sharedArray('double', length);
    return overPieces(values, 0, blocks as Visit<boolean>).every(Boolean) ? storedBlocks('double', values) : null;
  };
  return cached(kept, JSON.stringify([translation.source, translation.lists, length, inputs]), store, KEPT) ?? blocks;
}
