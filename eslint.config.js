import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import svelte from 'eslint-plugin-svelte';
import globals from 'globals';
import ts from 'typescript-eslint';

const KOFFI = { regex: '^koffi(/|$)', message: 'Only app/backends touches koffi.' };
const SQLITE = { regex: '^(better-sqlite3|node:sqlite)(/|$)', message: 'Only app/history holds SQL.' };
const RENDERER = { regex: '(^|/)renderer/', message: 'The app does not depend on its window.' };
const NODE = { regex: '^(node:|electron$)', message: 'This code also runs in the sandboxed window.' };
const OUTSIDE_MODEL = { regex: '^\\.\\./', message: 'app/model imports nothing else of Weir.' };
const OUTSIDE_ANALYSIS = { regex: '^\\.\\./(?!model/)', message: 'app/analysis knows only app/model.' };
const BEYOND_RENDERER = {
  regex: '(^|/)(app/(?!model/|analysis/)|scripts/)',
  message: 'The renderer knows only app/model and app/analysis.',
};
const PACKAGES = { regex: '^(?!node:|\\.)', message: 'This runs before any npm package is installed.' };

/** A later entry replaces an earlier one's list, so each names all that its files may not import. */
const forbid = (files, ...patterns) => ({ files, rules: { 'no-restricted-imports': ['error', { patterns }] } });

export default defineConfig(
  globalIgnores(['dist', 'release', '.tools', 'test-output']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  svelte.configs.prettier,
  { ignores: ['renderer/**'], languageOptions: { globals: globals.node } },
  { files: ['renderer/**', 'tests/desktop/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['{app,bin,renderer,scripts}/**/*.{ts,mjs,svelte}'],
    ignores: ['renderer/*.config.*'],
    extends: [ts.configs.recommendedTypeCheckedOnly],
    languageOptions: {
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname, extraFileExtensions: ['.svelte'] },
    },
  },
  {
    files: ['**/*.svelte', '**/*.svelte.ts'],
    languageOptions: { parser: svelte.configs.base[1].languageOptions.parser, parserOptions: { parser: ts.parser } },
    // ESLint sees every imported component as `any`; svelte-check knows their types.
    rules: Object.fromEntries(
      ['argument', 'assignment', 'call', 'member-access', 'return'].map((use) => [
        `@typescript-eslint/no-unsafe-${use}`,
        'off',
      ]),
    ),
  },
  {
    rules: {
      eqeqeq: ['error', 'smart'],
      'no-eval': 'error',
      'no-new-func': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },

  forbid(['app/**', 'scripts/**'], KOFFI, SQLITE, RENDERER),
  forbid(['app/backends/**'], SQLITE, RENDERER),
  forbid(['app/history/**'], KOFFI, RENDERER),
  forbid(['app/model/**'], KOFFI, SQLITE, NODE, OUTSIDE_MODEL),
  forbid(['app/analysis/**'], KOFFI, SQLITE, NODE, OUTSIDE_ANALYSIS),
  forbid(['app/analysis/*/*'], KOFFI, SQLITE, NODE, { ...OUTSIDE_ANALYSIS, regex: '^\\.\\./\\.\\./(?!model/)' }),
  { ...forbid(['renderer/**'], KOFFI, SQLITE, NODE, BEYOND_RENDERER), ignores: ['renderer/*.config.*'] },
  { ...forbid(['bin/**', 'scripts/*.mjs', 'scripts/{setup,checks}/**'], PACKAGES), ignores: ['scripts/screenshots*'] },
);
