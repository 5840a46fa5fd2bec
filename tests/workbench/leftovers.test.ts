import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFileAtomically } from '../../app/system/atomic-write.ts';
import { watchOutputs } from '../../app/workbench/devices/leftovers.ts';
import { tempHome } from '../support/cli.ts';

test('an output that is still being written is removed, and nothing else', () => {
  const folder = tempHome();
  writeFileSync(join(folder, '.weir-of-another.tmp'), '');
  const removeUnfinished = watchOutputs({ type: 'round', saveOutputsTo: folder });
  writeFileAtomically(join(folder, 'a.npy'), 'whole');
  const seen = [];
  const write = () => {
    seen.push(readdirSync(folder).length);
    removeUnfinished();
    seen.push(readdirSync(folder).sort());
  };
  expect(() => writeFileAtomically(join(folder, 'b.npy'), write)).toThrow(/Cannot write/);
  expect(seen).toEqual([3, ['.weir-of-another.tmp', 'a.npy']]);
});
