import { basename, relative, dirname } from 'node:path';
import { expect, test } from 'vitest';
import { hash32 } from '../../app/arrays/random.ts';
import { Files } from '../../app/experiment/file/files.ts';
import { readModules } from '../../app/experiment/script/modules.ts';
import { movedExperiment } from '../../app/main/editor/named-paths.ts';
import { generatedSource, inspectExperiment, loadExperiment } from '../../app/workbench/experiments.ts';
import { project } from '../experiment/support.ts';
import { callsOf, EXPERIMENT, scripted } from './support.ts';

test('a file that is opened lists its script and has no mistake, and the script does not run', () => {
  const file = scripted();
  const { problems, sources } = inspectExperiment(file);
  expect([problems, sources.map((path) => basename(path))]).toEqual([[], ['k.cl', 'ref.py']]);
  expect(generatedSource(file).source).toContain('twice');
  expect(callsOf(file)).toEqual([]);
  expect(movedExperiment(EXPERIMENT, '/a', '/a/b')).toContain('script: ../ref.py');
});

test.each([
  ['gone.py', /Cannot read .*gone\.py/],
  ['k.cl', /is a Python file/],
])('script: %s is a mistake at its line', (name, message) => {
  const { problems } = inspectExperiment(scripted({ 'e.yaml': EXPERIMENT.replace('ref.py', name) }));
  expect(problems).toMatchObject([{ line: 2, message: expect.stringMatching(message) }]);
});

test('an axis that the script reads sets the problem', () => {
  const file = scripted({
    'e.yaml': `${EXPERIMENT}defines: { DENSITY: [1, 2], TILE: [1, 2] }`,
    'ref.py': 'def inputs(case):  # not case["TILE"]\n  return case["DENSITY"]',
  });
  const roles = loadExperiment(file).info.axes.map(({ id, role }) => [id, role]);
  expect(Object.fromEntries(roles)).toMatchObject({ DENSITY: 'problem', TILE: 'variant' });
});

test('the modules that a script imports are found, however it spells that', () => {
  const modules = { 'a.py': 'import ref', 'pack/__init__.py': '', 'pack/b.py': 'from . import c', 'pack/c.py': '' };
  const script = project({ 'ref.py': '', 'other.py': '', ...modules });
  const pack = ['pack/__init__.py', 'pack/b.py', 'pack/c.py'];
  const lines = [
    ['import numpy as np, a as other', ['a.py']],
    ['    from a import (x,\n  y)', ['a.py']],
    ['import pack.b', pack],
    ['from pack import (\n  z,  # (other)\n  b,\n)', pack],
    ['from pack.c import *', [pack[0], pack[2]]],
    ['# import other', []],
    ['important = other', []],
  ];
  for (let seed = 0; seed < 50; seed++) {
    const chosen = [0, 1, 2].map((salt) => lines[(hash32(seed, salt) >>> 0) % lines.length]);
    const text = chosen.map(([line]) => line).join(seed % 2 ? '\r\n' : '\n');
    const found = [...readModules(script, Files.open(script, { [script]: text })).texts.keys()];
    expect(new Set(found.map((path) => relative(dirname(script), path).replaceAll('\\', '/')))).toEqual(
      new Set(['ref.py', ...chosen.flatMap(([, names]) => names)]),
    );
  }
});
