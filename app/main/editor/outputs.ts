import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { app } from 'electron';
import { readNpy, type NpyArray } from '../../arrays/files/npy.ts';
import { InputError } from '../../model/errors.ts';
import type { ComputedOutputs } from '../../model/experiments/editor.ts';
import type { Edits } from '../../model/experiments/experiment.ts';
import { formatBytes } from '../../model/format.ts';
import type { OutputPage, OutputView } from '../../model/results/outputs.ts';
import type { RunRequest } from '../../model/results/run.ts';
import { outputPage } from '../../present/output-page.ts';
import type { Workbench } from '../../workbench/service.ts';

const MAX_PREVIEW_BYTES = 256 * 2 ** 20 + 4096;
const MAX_PRINTED_LENGTH = 4000;

const folder = (): string => join(app.getPath('userData'), 'outputs');
const namesOf = (): string[] =>
  readdirSync(folder()).flatMap((file) => (file.endsWith('.npy') ? basename(file, '.npy') : []));

let loaded: (NpyArray & { name: string }) | undefined;

export function forgetOutputs(): void {
  loaded = undefined;
  rmSync(folder(), { recursive: true, force: true });
}

/** Runs one case for its outputs alone, so the run is not left in the history. */
export async function computeOutputs(
  workbench: Workbench,
  request: RunRequest,
  edits: Edits,
): Promise<ComputedOutputs> {
  forgetOutputs();
  mkdirSync(folder(), { recursive: true });
  const { id, ended } = await workbench.start(request, { edits, saveOutputsTo: folder() });
  const { error } = await ended;
  const result = workbench.fullRun(id).results.at(0);
  workbench.delete([id]);
  loaded = undefined;
  return {
    params: result?.params ?? {},
    names: namesOf(),
    message: error ?? result?.message ?? null,
    printed: result?.evidence.output.trim().slice(0, MAX_PRINTED_LENGTH) ?? '',
  };
}

export function readOutputPage(view: OutputView): OutputPage {
  const { name } = view;
  if (loaded?.name !== name) {
    if (!namesOf().includes(name)) throw new InputError(`There is no output named ${name}.`);
    const path = join(folder(), `${name}.npy`);
    const { size } = statSync(path);
    if (size > MAX_PREVIEW_BYTES) {
      throw new InputError(`${name} has ${formatBytes(size)}, too much to preview. Choose a smaller case.`);
    }
    loaded = { name, ...readNpy(path) };
  }
  return outputPage(loaded.isComplex ? [...loaded.shape, 2] : loaded.shape, loaded.values, view);
}
