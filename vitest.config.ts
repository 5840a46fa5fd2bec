import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // These install Weir as a user would, which takes minutes and a network: `npm test -- --slow`.
    exclude: process.env.WEIR_SLOW_TESTS ? [] : ['**/*.slow.test.ts'],
    globalSetup: 'tests/support/vendors.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
