import type { Study } from './study.ts';

export const apisStudy: Study = { findings: () => [], exhibits: () => [] };
