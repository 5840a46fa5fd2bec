import { can } from '../../../app/model/devices/device.ts';
import { fileNameOf } from '../../../app/model/format.ts';
import type { NewLanguage } from '../../../app/model/ipc/editor/files.ts';
import { call } from '../bridge.ts';
import { dialogs } from '../dialogs.svelte.ts';
import { session } from '../session.svelte.ts';
import { attempt, toasts } from '../toasts.svelte.ts';
import { editor } from './editor.svelte.ts';

export const NO_CUDA_DEVICE = 'No CUDA device was found, so it can be edited but not run.';

/** New…: asks for a language and then a place, and opens what it wrote there. */
class NewExperiment {
  isAsking = $state(false);

  readonly #cudaDevices = $derived(session.devices.filter((device) => can(device, 'cuda-source')));
  readonly lacksCuda = $derived(Boolean(session.deviceList) && this.#cudaDevices.length === 0);

  ask(): void {
    if (dialogs.mayLeave()) this.isAsking = true;
  }

  create(language: NewLanguage): Promise<void> {
    return attempt(async () => {
      const created = await call('newExperiment', language);
      if (!created) return;
      await editor.open(created.path);
      const name = fileNameOf(created.path);
      if (created.isRenamed) toasts.show({ text: `That name was taken, so the new experiment is ${name}.` });
      if (language === 'cuda') this.#chooseCudaDevice(name);
    });
  }

  /** Another machine is used only when the user chooses it. */
  #chooseCudaDevice(name: string): void {
    const trials = editor.project?.trials;
    const local = this.#cudaDevices.find(({ host }) => !host);
    if (this.lacksCuda) toasts.show({ text: `${name} is ready. ${NO_CUDA_DEVICE}` });
    else if (local && trials?.device && !can(trials.device, 'cuda-source')) trials.setOptions({ device: local.id });
  }
}

export const newExperiment = new NewExperiment();
