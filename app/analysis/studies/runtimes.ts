import type { Study } from './study.ts';

export const runtimesStudy: Study = { findings: () => [], exhibits: () => [] };
