import type { Study } from './study.ts';

export const pipelineStudy: Study = { findings: () => [], exhibits: () => [] };
