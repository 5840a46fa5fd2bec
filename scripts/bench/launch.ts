import type { Suite } from './suite.ts';

export const benchLaunch: Suite = () => Promise.resolve([]);
