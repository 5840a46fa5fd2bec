import type { DeviceList } from '../../app/model/devices/device.ts';
import { messageOf } from '../../app/model/errors.ts';
import type { Session, Theme } from '../../app/model/ipc/calls.ts';
import { activity } from './activity.svelte.ts';
import { call } from './bridge.ts';

/** What this installation and this machine offer. */
class SessionState {
  info = $state.raw<Session>();
  /** Why the history would not open. */
  failure = $state<string>();
  /** Undefined while devices are being looked for. */
  deviceList = $state.raw<DeviceList>();
  theme = $state<Theme>('system');

  workloads = $derived(this.info?.workloads ?? []);
  devices = $derived(this.deviceList?.devices ?? []);

  async open(): Promise<void> {
    try {
      this.info = await call('session');
    } catch (error) {
      this.failure = messageOf(error);
      return;
    }
    this.failure = undefined;
    this.theme = this.info.theme;
    this.info.activeRuns.forEach((runId) => activity.track(runId));
    await this.findDevices({ refresh: false });
  }

  async findDevices(options: { refresh: boolean }): Promise<void> {
    this.deviceList = undefined;
    this.deviceList = await call('devices', options).catch((error: unknown) => ({
      devices: [],
      problems: [{ runtime: 'Weir', message: messageOf(error) }],
    }));
  }
}

export const session = new SessionState();
