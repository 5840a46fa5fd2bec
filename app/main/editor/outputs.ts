import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { app } from 'electron';
import { asNumbers, parseExactNpy, type NpyArray } from '../../arrays/files/npy.ts';
import { InputError } from '../../model/errors.ts';
import type { Edits } from '../../model/experiments/experiment.ts';
import { formatBytes } from '../../model/format.ts';
import {
  ASPECTS,
  savedName,
  type Aspect,
  type OutputPage,
  type OutputView,
  type Preview,
} from '../../model/results/outputs.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { gapBetween, outputPage } from '../../present/output-page.ts';
import type { Workbench } from '../../workbench/service.ts';
import { differenceOf, structPage, structsIn, type Structs } from './struct-page.ts';

const MAX_PREVIEW_BYTES = 256 * 2 ** 20 + 4096;
const MAX_PRINTED_LENGTH = 4000;

const folder = (): string => join(app.getPath('userData'), 'outputs');

type Shown = NpyArray | Structs;

let loaded: (Shown & { key: string }) | undefined;

export function forgetOutputs(): void {
  loaded = undefined;
  rmSync(folder(), { recursive: true, force: true });
}

function savedArrays(): Preview['arrays'] {
  const saved = readdirSync(folder()).flatMap((file) => (file.endsWith('.npy') ? basename(file, '.npy') : []));
  const arrays = [...new Set(saved.map((each) => each.split('.')[0]))].map((name) => {
    const has = (aspect: Aspect): boolean =>
      aspect === 'difference' ? has('output') && has('expected') : saved.includes(savedName(name, aspect));
    return { name, aspects: ASPECTS.filter(has) };
  });
  return arrays.sort((a, b) => ASPECTS.indexOf(a.aspects[0]) - ASPECTS.indexOf(b.aspects[0]));
}

export async function computeOutputs(workbench: Workbench, request: RunRequest, edits: Edits): Promise<Preview> {
  forgetOutputs();
  mkdirSync(folder(), { recursive: true });
  const preview = await workbench.launchOnce(request, folder(), { edits });
  loaded = undefined;
  return { ...preview, arrays: savedArrays(), printed: preview.printed.trim().slice(0, MAX_PRINTED_LENGTH) };
}

function readAspect(name: string, aspect: Aspect): Shown {
  if (aspect === 'difference') {
    const [output, expected] = [readAspect(name, 'output'), readAspect(name, 'expected')];
    if ('values' in output && 'values' in expected)
      return { ...output, values: output.values.map((value, at) => gapBetween(value, expected.values[at])) };
    const difference = 'fields' in output && 'fields' in expected && differenceOf(output, expected);
    if (difference) return difference;
    throw new InputError(`What is expected of ${name} is another member of a union. Choose Output or Expected.`);
  }
  const path = join(folder(), `${savedName(name, aspect)}.npy`);
  const { size } = statSync(path);
  if (size > MAX_PREVIEW_BYTES)
    throw new InputError(`${name} has ${formatBytes(size)}, too much to preview. Choose a smaller case.`);
  const array = parseExactNpy(readFileSync(path), path);
  return array.struct ? structsIn(array, array.struct) : asNumbers(array);
}

export function readOutputPage(view: OutputView): OutputPage {
  const { name, aspect } = view;
  const key = savedName(name, aspect);
  if (loaded?.key !== key) {
    if (!savedArrays().some((each) => each.name === name && each.aspects.includes(aspect)))
      throw new InputError(`There is no ${aspect} of ${name}.`);
    loaded = { key, ...readAspect(name, aspect) };
  }
  if ('fields' in loaded) return structPage(loaded, view);
  return outputPage(loaded.isComplex ? [...loaded.shape, 2] : loaded.shape, loaded.values, view);
}
