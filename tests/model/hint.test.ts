import { expect, test } from 'vitest';
import { missingNvrtc } from '../../app/backends/cuda/locate.ts';
import { rehinted, wordHintsForWindow } from '../../app/model/hint.ts';
import { selectTargets } from '../../app/workbench/devices/selection.ts';

test('the terminal is told a command, and the window only the cause or a control', () => {
  const select = () => selectTargets({ targets: [], problems: [] }, []);
  const stored = [missingNvrtc(12, {}).message, 'It reached its time limit. Resubmit it with a longer --time.'];
  expect(select).toThrow('"weir doctor"');
  expect(stored.map(rehinted)).toEqual(stored);

  wordHintsForWindow();
  expect(select).toThrow(/^No OpenCL device was found\.[^"]*Devices view[^"]*$/);
  expect(stored.map(rehinted)).toEqual([
    expect.stringMatching(/no NVRTC.* was found\.$/),
    'It reached its time limit.',
  ]);
  expect(rehinted('The driver refused --fast. Remove it.')).toBe('The driver refused --fast. Remove it.');
});
