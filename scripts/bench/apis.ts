import type { Suite } from './suite.ts';

export const benchApis: Suite = () => Promise.resolve([]);
