const MARKER = /^#line (\d+) "(.*)"$/;

/** A place in the compiled text, under whatever name the driver gave it: `<kernel>`, `input.cl`, a temporary file. */
const LOG_PLACE = /(^(?:(?:fatal error|error|warning|note|remark): )?|<Spelling=)([^\n]*?):(\d+):(\d+)(?=[: >])/gm;
const COMPILERS_OWN = /\.h$|^<(built-in|command line|scratch space)>$/;

export interface Origin {
  file: string;
  line: number;
}

export function lineMarker({ file, line }: Origin): string {
  return `#line ${line} "${file}"`;
}

/** Every other line keeps its number. */
export function withoutLineMarkers(source: string): string {
  return source.replace(new RegExp(MARKER, 'gm'), '');
}

/** Where each line of a source came from, by its number in the whole. Undefined before the first marker. */
export function originsOf(source: string): (Origin | undefined)[] {
  const origins: (Origin | undefined)[] = [undefined];
  let next: Origin | undefined;
  for (const text of source.split(/\r?\n/)) {
    origins.push(next);
    const marker = MARKER.exec(text);
    next = marker ? { file: marker[2], line: Number(marker[1]) } : next && { ...next, line: next.line + 1 };
  }
  return origins;
}

export interface NumberedLine {
  text: string;
  line: number;
  file?: string;
}

/** Each line with its place in its own file, or in the whole before the first marker. Null for a marker. */
export function numberedLines(source: string): (NumberedLine | null)[] {
  const origins = originsOf(source);
  return source
    .split(/\r?\n/)
    .map((text, at) => (MARKER.test(text) ? null : { text, line: at + 1, ...origins[at + 1] }));
}

/** Compilers count a line's bytes in UTF-8, and editors its characters. Both count from 1. */
export function characterColumn(text: string, byteColumn: number): number {
  const bytes = new TextEncoder().encode(text).subarray(0, Math.max(0, byteColumn - 1));
  return byteColumn - bytes.length + new TextDecoder().decode(bytes).length;
}

export function byteColumn(text: string, characterColumn: number): number {
  const before = text.slice(0, characterColumn - 1);
  return characterColumn - before.length + new TextEncoder().encode(before).length;
}

/** Rewrites the log of a build without markers, so that it names the files, lines and columns that people edit. */
export function locateLog(log: string, source: string): string {
  const lines = log ? numberedLines(source) : [];
  return log.replace(LOG_PLACE, (whole, before: string, name: string, line: string, column: string) => {
    const origin = lines[Number(line) - 1];
    if (!origin?.file || COMPILERS_OWN.test(name)) return whole;
    return `${before}${origin.file}:${origin.line}:${characterColumn(origin.text, Number(column))}`;
  });
}
