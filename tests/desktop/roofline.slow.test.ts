import { expect, onTestFinished, test } from 'vitest';
import { smallRun, tempHome, weir } from '../support/cli.ts';
import { openWindow } from './window.ts';

test('one click measures the ceilings, and the run then shows its roofline', { timeout: 120_000 }, async () => {
  const home = tempHome();
  await weir([...smallRun({ type: 'float,double', n: '2^16,2^24' }), '--label', 'My triad'], { home });
  const { page, button, rows, sees, fold, savePng, complaints, accessibilityProblems, close } = await openWindow({
    home,
  });
  onTestFinished(close);
  await page.getByText('My triad').first().click();
  await button('Measure the ceilings').click();
  await sees('Measuring the ceilings');

  await fold('Roofline of');
  const card = page.locator('details', { hasText: 'Roofline of' });
  await card.getByText(/Ceilings were measured by peak in run \w+/).waitFor();
  expect(await button('Measure the ceilings').count()).toBe(0);
  const shares = (await rows('Cases').allInnerTexts()).map((row) => /% *(cache|memory)/.exec(row)?.[1]);
  expect(shares).toEqual(['cache', expect.any(String), 'cache', expect.any(String)]);
  expect(await accessibilityProblems()).toEqual([]);

  const caption = await savePng(/^Save “Roofline/, 'roofline');
  for (const part of [/\(PoCL [\d.]+\)/, /triad/, /GFLOP\/s/]) expect(caption).toMatch(part);

  await button('Open case 1').click();
  await sees(/% of the cache ceiling/);
  expect(complaints).toEqual([]);
});
