export const runtimePayloadSchemas = {};

export interface RuntimeAnswers {}
