// The one place where bytes become text, and text becomes bytes again.
import { isAscii } from 'node:buffer';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { windows1252fromString } from '@exodus/bytes/single-byte.js';
import { chardet } from 'jschardet';

// Several releases of Node decode Windows-1252 as Latin-1, which lacks its quotes and dashes.
export { TextDecoder } from '@exodus/bytes/encoding-lite.js';

/** Windows-1252 includes Latin-1. It gives every byte a character, so a file in another code page is saved unharmed. */
export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
export type Encoding = (typeof ENCODINGS)[number];

/** With more candidates, a lone accent would pass for Cyrillic. No kernel or experiment is longer than `maxBytes`. */
const DETECTION = { includeEncodings: ['ascii', 'utf-8', 'windows-1252'], maxBytes: 4 * 2 ** 20 };

export function encodingOf(bytes: Uint8Array): Encoding {
  // ASCII is the same text in every candidate, and the detector's first call takes 0.1 s and 50 MB.
  if (isAscii(bytes)) return 'utf-8';
  return (
    getBOMEncoding(bytes) ?? (chardet.detect(bytes, DETECTION).encoding === 'Windows-1252' ? 'windows-1252' : 'utf-8')
  );
}

/** Throws where the encoding lacks a character. */
export function encodeText(text: string, encoding: Encoding): Buffer {
  if (encoding === 'windows-1252') return Buffer.from(windows1252fromString(text));
  return encoding === 'utf-16be' ? Buffer.from(text, 'utf16le').swap16() : Buffer.from(text, encoding);
}
