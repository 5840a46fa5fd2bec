import type { Suite } from './suite.ts';

export const benchPeak: Suite = () => Promise.resolve([]);
