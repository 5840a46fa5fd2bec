import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openWindow } from '../desktop/window.ts';
import { checkout, smallRun, tempHome, weir } from '../support/cli.ts';

const SECTION = `
function countSections({ results }: WorkloadView): Section[] {
  return [section('Head count', [text(\`Exactly \${results.length} took part.\`)])];
}`;

/** A copy of Weir whose only change is that function and its line in the list. */
function buildWithSection() {
  const root = tempHome();
  const files = execFileSync('git', ['ls-files', '-co', '--exclude-standard'], { cwd: checkout, encoding: 'utf8' });
  for (const entry of new Set(files.match(/^[^/\n]+/gm)))
    cpSync(join(checkout, entry), join(root, entry), { recursive: true });
  symlinkSync(join(checkout, 'node_modules'), join(root, 'node_modules'));
  const page = join(root, 'app', 'present', 'run', 'page.ts');
  writeFileSync(page, readFileSync(page, 'utf8').replace('  casesSections,\n', '$&  countSections,\n') + SECTION);
  execFileSync(process.execPath, [join(root, 'scripts', 'build.mjs')], { cwd: root, stdio: 'pipe' });
  return root;
}

test(
  'one function and one line add a section to the window, the terminal, HTML and Markdown',
  { timeout: 300_000 },
  async () => {
    const [root, home] = [buildWithSection(), tempHome()];
    const said = /Head count[^]*Exactly 2 took part\./;
    expect((await weir([...smallRun({ width: '1,4' }), '--label', 'Mine'], { home, root })).stdout).toMatch(said);
    for (const file of ['report.html', 'report.md']) {
      await weir(['report', 'latest', '-o', file], { home, root });
      expect(readFileSync(join(home, file), 'utf8')).toMatch(said);
    }
    const { page, close } = await openWindow({ home, root });
    onTestFinished(close);
    await page.getByText('Mine').first().click();
    expect(await page.getByRole('region', { name: 'Head count' }).innerText()).toMatch(said);
  },
);
