import type { Suite } from './suite.ts';

export const benchBrook: Suite = () => Promise.resolve([]);
