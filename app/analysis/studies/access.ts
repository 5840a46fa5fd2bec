import type { Study } from './study.ts';

export const accessStudy: Study = { findings: () => [], exhibits: () => [] };
