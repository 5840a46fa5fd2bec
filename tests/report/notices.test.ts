import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from '../support/cli.ts';

test.each([
  ['headless', ['commander', 'zod']],
  [
    'window',
    ['svelte', 'chart.js', '@lucide/svelte', '@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono'],
  ],
])('the %s build carries the licences of what it bundles', (target, packages) => {
  const notices = readFileSync(join(checkout, 'dist', `NOTICES-${target}.txt`), 'utf8');
  for (const name of packages) expect(notices).toContain(`\n${name} `);
  expect(notices).toContain('Permission is hereby granted');
  expect(notices.includes('SIL OPEN FONT LICENSE')).toBe(target === 'window');
});
