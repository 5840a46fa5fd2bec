import type { Suite } from './suite.ts';

export const benchPhoton: Suite = () => Promise.resolve([]);
