import type { Study } from './study.ts';

export const offloadStudy: Study = { findings: () => [], exhibits: () => [] };
