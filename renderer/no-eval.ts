import * as z from 'zod';

// Imported first: as soon as a schema is defined, zod tries `new Function`, which the security policy forbids.
z.config({ jitless: true });
