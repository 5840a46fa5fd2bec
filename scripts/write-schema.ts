// Writes the JSON Schema of experiment files: node scripts/write-schema.ts, on Node 24.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { experimentJsonSchema } from '../app/experiment/file/format.ts';

const filepath = join(import.meta.dirname, '..', 'schema', 'experiment.schema.json');
const options = { ...(await resolveConfig(filepath)), filepath };
writeFileSync(filepath, await format(JSON.stringify(experimentJsonSchema()), options));
