// The layers. docs/architecture.md draws them, and a test holds the drawing to this table.

/** What each folder of app/ imports directly, lowest first. It may also import whatever those may. */
export const LAYERS = {
  model: [],
  system: ['model'],
  expression: ['model'],
  analysis: ['model'],
  c: ['model'],
  arrays: ['system', 'expression', 'analysis'],
  plan: ['arrays', 'c'],
  backends: ['plan'],
  brook: ['plan'],
  present: ['analysis'],
  workloads: ['plan', 'present'],
  experiment: ['brook'],
  tuning: ['experiment'],
  explain: ['plan', 'present'],
  engine: ['backends', 'workloads', 'experiment', 'explain'],
  history: ['system', 'analysis'],
  report: ['system', 'present'],
  workbench: ['engine', 'tuning', 'history'],
  capture: ['workbench'],
  cli: ['capture', 'report'],
  main: ['capture', 'report'],
};

/** @returns {string[]} */
const below = (folder) => LAYERS[folder].flatMap((lower) => [lower, ...below(lower)]);
const folders = (names) => `^app/(${names.join('|')})/`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

/** The window is sandboxed, and runs these too. */
const PORTABLE = ['model', 'analysis', 'present'];

export default {
  forbidden: [
    ...Object.keys(LAYERS).map((folder) =>
      rule(
        `layer-${folder}`,
        { path: folders([folder]) },
        { path: '^app/', pathNot: folders([folder, ...below(folder)]) },
      ),
    ),
    rule('folder-without-a-layer', { path: '^app/', pathNot: folders(Object.keys(LAYERS)) }, {}),
    rule('no-cycle', {}, { circular: true }),
    { ...rule('no-folder-cycle', {}, { circular: true }), scope: 'folder' },
    rule('app-stands-alone', { path: '^app/' }, { path: '^(renderer|scripts|tests)/' }),
    rule('window-is-sandboxed', { path: '^renderer/' }, { path: '^(app|scripts|setup)/', pathNot: folders(PORTABLE) }),
    rule('no-node-in-window', { path: ['^renderer/', folders(PORTABLE)] }, { dependencyTypes: ['core'] }),
    rule('views-are-on-top', { path: '^renderer/(state|ui|charts)/' }, { path: '^renderer/(views|shell)/' }),
    rule('remote-is-below-slurm', { path: '^app/workbench/remote/' }, { path: '^app/workbench/slurm/' }),
    rule('koffi-in-backends', { pathNot: '^app/backends/' }, { path: '(^|/)koffi(/|$)' }),
    rule('sql-in-history', { pathNot: '^app/history/' }, { path: '(^|/)(better-sqlite3|sqlite)(/|$)' }),
    rule(
      'chart-js-loads-late',
      { path: '^app/cli/' },
      { path: '^app/report/(write\\.ts|html/|svg/)', dynamic: false, dependencyTypesNot: ['type-only'] },
    ),
    rule('setup-is-lowest', { path: '^setup/' }, { path: '^(app|renderer|scripts)/' }),
    rule(
      'no-package-before-setup',
      { path: ['^(bin|setup|scripts/checks)/', '^scripts/(?!screenshots)[^/]+\\.mjs$'] },
      { path: 'node_modules/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: '^(dist/|renderer/.*\\.config\\.)',
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'svelte', 'node', 'default'] },
  },
};
