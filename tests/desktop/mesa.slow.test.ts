import { expect, onTestFinished, test } from 'vitest';
import { tempHome } from '../support/cli.ts';
import { hasMesa, mesaEnv } from '../support/mesa.ts';
import { openWindow } from './window.ts';

test.skipIf(!hasMesa)('a device that can run nothing says why, and a new run leaves it out', async () => {
  const { page, button, close } = await openWindow({ home: tempHome(), env: mesaEnv('rusticl', 'clover') });
  onTestFinished(close);
  await button('Devices').click();
  const card = page.getByRole('article').filter({ hasText: '(Clover)' });
  await card.getByText(/only OpenCL C 1\.1/).waitFor();
  expect(await card.getByRole('button', { name: 'Run on this device' }).count()).toBe(0);

  await button('New run').click();
  const isChosen = (name) => page.getByRole('checkbox', { name }).isChecked();
  expect([await isChosen(/rusticl/), await isChosen(/Clover/)]).toEqual([true, false]);
});
