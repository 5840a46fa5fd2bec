import { spawn } from 'node:child_process';
import type { Device } from '../../app/model/devices/device.ts';

const MAX_PLATFORMS = 8;

/** What clpeak prints. It is stopped once `enough` matches, since its later tests can take minutes. */
export function clpeakOutput(program: string, args: string[], enough?: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
    let output = '';
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (enough?.test(output)) child.kill('SIGKILL');
    });
    child.on('error', reject).on('close', () => resolve(output));
  });
}

/** The flags that select this device, or null. A CUDA device is matched to the same card under OpenCL. */
export async function clpeakSelection(program: string, { name, api, driver }: Device): Promise<string[] | null> {
  const heading = /Device: (.*)\n\s*Driver version *: (.*) \(.*\)\n/;
  for (let platform = 0; platform < MAX_PLATFORMS; platform++) {
    for (let index = 0; ; index++) {
      const flags = ['--platform', String(platform), '--device', String(index)];
      const found = heading.exec(await clpeakOutput(program, [...flags, '--kernel-latency'], heading));
      if (!found) break;
      if (found[1] === name && (api === 'cuda' || found[2] === driver)) return flags;
    }
  }
  return null;
}

/** The figure in the row of this name, such as `float4`; NaN where there is none. */
export function clpeakFigure(output: string, row: string): number {
  return Number(new RegExp(`^\\s*${row} *: ([\\d.]+)$`, 'm').exec(output)?.[1]);
}
