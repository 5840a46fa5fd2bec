import { Files, type TextSource } from '../../experiment/file/files.ts';
import { Assembler, type Assembled } from '../../experiment/source/assemble.ts';
import { topOf } from '../../model/experiments/mistake.ts';

/** Stands for the folder of texts that are in no file. */
export const NOWHERE = '/weir-capture';

/** Reads sources with their headers, as a run will. A header that is not found is left to the compiler. */
export function assemble(
  source: TextSource,
  paths: string[],
  folders: string[],
  macros: [string, string][],
): Assembled & { texts: Record<string, string> } {
  const files = Files.from(`${NOWHERE}/experiment.yaml`, source);
  const sources = paths.map((path) => ({ path, place: topOf(path) }));
  const names = { scope: new Map(), floats: new Set<string>() };
  const assembled = new Assembler(files, sources, folders, new Map()).assemble(names, Object.fromEntries(macros));
  return { ...assembled, texts: files.snapshot.texts };
}
