// What the layer in kernels/capture sends: a line of JSON, and then `length` bytes.
import * as z from 'zod';
import { unlessThrown } from '../model/errors.ts';
import { decodeText } from '../system/encoding.ts';

const count = z.number().int().nonnegative();
const bytes = z.hex().transform((hex) => Buffer.from(hex, 'hex'));
const text = bytes.transform(decodeText);
const sizes = z.array(count).min(1).max(3);
const of = <Word extends string>(word: Word): z.ZodLiteral<Word> => z.literal(word);

/** `memory` is the same for a buffer and its sub-buffers. */
const argument = z.discriminatedUnion('kind', [
  z.object({ kind: of('buffer'), memory: z.string(), offset: count, size: count }),
  z.object({
    kind: of('image'),
    memory: z.string(),
    size: count,
    type: count,
    order: count,
    channel: count,
    region: sizes,
  }),
  z.object({ kind: of('sampler'), normalized: count, addressing: count, filter: count }),
  z.object({ kind: of('value'), bytes }),
  // A size without a value: local memory, or a null buffer.
  z.object({ kind: of('empty'), size: count }),
  z.object({ kind: of('svm') }),
  z.object({ kind: of('unknown') }),
]);

const message = z.discriminatedUnion('is', [
  z.object({
    is: of('compilation'),
    origin: z.enum(['source', 'binary', 'il', 'built-in']),
    options: text,
    folder: text,
    headers: z.array(z.object({ name: text, text })),
  }),
  z.object({ is: of('link'), options: text, inputs: z.array(count) }),
  z.object({ is: of('kernel'), build: count, name: text }),
  z.object({
    is: of('launch'),
    kernel: count,
    usesSvm: count,
    device: text,
    version: text,
    extensions: text,
    global: sizes,
    local: sizes.optional(),
    offset: sizes.optional(),
    args: z.array(argument),
  }),
  z.object({ is: z.enum(['before', 'after']), kernel: count, argument: count }),
  z.object({ is: of('end'), kernel: count, status: z.number().int() }),
]);
const withLength = z.intersection(message, z.object({ length: count }));

export type Message = z.infer<typeof message> & { length: number };
export type MessageOf<Kind> = Extract<Message, { is: Kind }>;
export type Launch = MessageOf<'launch'>;
export type Argument = z.infer<typeof argument>;
export type ArgumentOf<Kind> = Extract<Argument, { kind: Kind }>;

/** Null for anything else, such as a line that a crash cut short. */
export function parseMessage(line: string): Message | null {
  const json = unlessThrown<unknown>(() => JSON.parse(line), null);
  return withLength.safeParse(json).data ?? null;
}
