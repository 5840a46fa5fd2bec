import type { Study } from './study.ts';

export const peakStudy: Study = { findings: () => [], exhibits: () => [] };
