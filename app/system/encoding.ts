// The one place where bytes become text, and text becomes bytes again.
import { isUtf8 } from 'node:buffer';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';

// Several releases of Node decode Windows-1252 as Latin-1, which lacks its quotes and dashes.
export { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Windows-1252 includes Latin-1. It gives every byte a character, so a file in another code page is saved unharmed. */
export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** For text with no byte-order mark. Statistical detectors take a lone accent for another language, or start slowly. */
export const unmarkedEncoding = (bytes: Uint8Array): Encoding => (isUtf8(bytes) ? 'utf-8' : 'windows-1252');

/** The Encoding Standard's "decode". A byte-order mark is obeyed and dropped, and a damaged character becomes U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes, unmarkedEncoding(bytes));

/** The one that `decodeText` uses, for text that is read in pieces. */
export const encodingOf = (bytes: Uint8Array): Encoding => getBOMEncoding(bytes) ?? unmarkedEncoding(bytes);

/** Throws where the encoding lacks a character. */
export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'windows-1252') return Buffer.from(windows1252fromString(text));
  return encoding === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}
