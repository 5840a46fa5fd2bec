import { expect, test } from 'vitest';
import { project } from '../experiment/support.ts';
import { openWindow } from './window.ts';

test('the Outputs view shows structs by field, and opens on the wrong one', async () => {
  const file = project({
    'hits.yaml': `source: hits.cl
global: [64, 32]
args: { o: { shape: [32, 64] } }
expect: { o.depth: "(i % 64) / 3", o.key: "0x40000000 + i", o.normal.y: i // 64, o.side: i % 2 }`,
    'hits.cl': `typedef struct { char side; float depth; uint key; float3 normal; } Hit;
kernel void hits(global Hit *o) {
  int x = get_global_id(0), y = get_global_id(1), i = 64 * y + x;
  o[i] = (Hit){ i % 2, x * (1.0f / 3), 0x40000000u + i + (x == 3 ? 500 : 0), (float3)(0, y, 1) };
}`,
  });
  const ui = await openWindow();
  try {
    await ui.drop(file);
    await ui.page.getByRole('tab', { name: 'hits.cl' }).click();
    await ui.page.getByRole('tab', { name: 'Outputs' }).click();
    await ui.button('Compute').click();
    await ui.page.getByRole('img', { name: 'Heat map of o.key' }).waitFor({ timeout: 120_000 });
    await ui.sees(/^max 500$/);
    await ui.page.getByLabel('Field').selectOption('normal.y');
    await ui.sees(/^max 0$/);
    await ui.choose('Output');
    await ui.page.getByLabel('Field').selectOption('normal');
    await ui.page.getByLabel('Component').fill('1');
    await ui.sees(/^max 31$/);
    expect(await ui.accessibilityProblems()).toEqual([]);
    await ui.choose('Values');
    const table = ui.page.getByRole('table', { name: 'Values of o' });
    await table.waitFor();
    expect((await table.locator('thead th').allTextContents()).join()).toBe(
      'index,side,depth,key,normal[0],normal[1],normal[2]',
    );
    expect((await ui.rows('Values of o').nth(3).locator('td').allInnerTexts()).join()).toBe('1,1,1073742327,0,0,1');
  } finally {
    await ui.close();
  }
});
