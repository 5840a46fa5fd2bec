import type { Command } from 'commander';
import { deviceLabel, whyUnusable, type Device } from '../../model/devices/device.ts';
import { formatBytes } from '../../model/format.ts';
import { weirHome } from '../../system/paths.ts';
import { takeInventory } from '../../workbench/devices/inventory.ts';
import { NO_DEVICES } from '../../workbench/devices/selection.ts';
import { Hosts } from '../../workbench/remote/hosts.ts';
import { printJson, printRows, tell } from '../output.ts';

function rowOf(device: Device, _at: number, all: Device[]): string[] {
  const { id, kind, driver, computeUnits, memoryBytes, fp64, fp16, images } = device;
  const features = [fp64 && 'fp64', fp16 && 'fp16', images && 'images', images?.writes3d && '3-D writes'];
  return [
    id,
    deviceLabel(device, all),
    kind,
    driver,
    String(computeUnits),
    formatBytes(memoryBytes),
    features.filter(Boolean).join(', '),
  ];
}

export function addDevicesCommand(program: Command): void {
  program
    .command('devices')
    .description('list the devices, here and on your hosts, and the runtimes that failed to load')
    .option('--json', 'print every capability as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const hosts = new Hosts(weirHome());
      const { targets, problems } = hosts.beside(await takeInventory());
      const devices = targets.map(({ device }) => device);
      if (json) printJson(devices);
      else if (devices.length > 0)
        printRows(['Id', 'Name', 'Kind', 'Driver', 'Units', 'Memory', 'Features'], devices.map(rowOf));
      if (devices.length === 0) tell(NO_DEVICES);
      for (const device of devices.filter(({ unsupported }) => unsupported)) tell(whyUnusable(device, devices));
      for (const { runtime, message } of problems) tell(`No devices from ${runtime}: ${message}`);
      for (const { problem } of hosts.list()) if (problem) tell(`At the last try: ${problem}`);
    });
}
