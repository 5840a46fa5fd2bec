import { PRODUCTS, type InstallProgress, type Licence, type Product } from '../../../app/model/devices/runtimes.ts';
import { messageOf } from '../../../app/model/errors.ts';
import { call } from '../../state/bridge.ts';
import { session } from '../../state/session.svelte.ts';
import { toasts } from '../../state/toasts.svelte.ts';

const POLL_MS = 500;

/** An installation goes on while the user is in another view. */
class Installer {
  progress = $state.raw<InstallProgress>();
  /** Awaits the user's answer. */
  licence = $state.raw<Licence>();
  failure = $state<string>();
  private isCancelled = false;

  begin(product: Product): Promise<void> {
    if (!PRODUCTS[product].needsConsent) return this.install(product);
    return this.follow(async () => void (this.licence = await call('intelLicence')));
  }

  install(product: Product, acceptedVersion?: string): Promise<void> {
    return this.follow(async () => {
      const { id } = await call('installRuntime', { product, acceptedVersion });
      toasts.show({ text: `Added ${id}.` });
      void session.findDevices({ refresh: true });
    });
  }

  cancel(): Promise<void> {
    this.isCancelled = true;
    return call('cancelInstall');
  }

  private async follow(work: () => Promise<void>): Promise<void> {
    [this.progress, this.failure, this.isCancelled] = [{ text: 'Starting', fraction: 0 }, undefined, false];
    const poll = async (): Promise<void> => {
      const progress = await call('installProgress');
      if (progress && this.progress) this.progress = progress;
    };
    const timer = setInterval(() => void poll(), POLL_MS);
    try {
      await work();
    } catch (error) {
      if (!this.isCancelled) this.failure = messageOf(error);
    }
    clearInterval(timer);
    this.progress = undefined;
  }
}

export const installer = new Installer();
