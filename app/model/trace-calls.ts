export const tracePayloadSchemas = {};

export interface TraceAnswers {}
