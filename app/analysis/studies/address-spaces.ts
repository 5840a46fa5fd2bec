import type { Study } from './study.ts';

export const addressSpacesStudy: Study = { findings: () => [], exhibits: () => [] };
