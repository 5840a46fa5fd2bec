import type { Capture } from '../../../app/model/capture.ts';
import { messageOf } from '../../../app/model/errors.ts';
import type { CaptureProgress } from '../../../app/model/ipc/capture.ts';
import { call } from '../../state/bridge.ts';

const POLL_MS = 500;

/** The form and the latest capture outlive the view, so that the user can go to the editor and come back. */
class Capturer {
  command = $state('');
  kernels = $state('');
  launch = $state(1);
  isBusy = $state(false);
  progress = $state.raw<CaptureProgress>();
  result = $state.raw<Capture>();
  failure = $state<string>();

  async start(): Promise<void> {
    if (this.isBusy || !this.command.trim()) return;
    [this.isBusy, this.failure, this.progress] = [true, undefined, undefined];
    const poll = async (): Promise<void> => void (this.progress = await call('captureProgress'));
    const timer = setInterval(() => void poll(), POLL_MS);
    try {
      const { command, launch } = this;
      this.result =
        (await call('capture', { command, launch, kernels: this.kernels.match(/[^\s,]+/g) ?? [] })) ?? this.result;
    } catch (error) {
      this.failure = messageOf(error);
    }
    clearInterval(timer);
    await poll();
    this.isBusy = false;
  }
}

export const capturer = new Capturer();
