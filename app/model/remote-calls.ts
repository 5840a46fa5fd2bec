export const remotePayloadSchemas = {};

export interface RemoteAnswers {}
