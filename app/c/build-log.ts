// Reads the logs of PoCL, Intel's and NVIDIA's OpenCL, NVRTC and ptxas.

/** The first such word in a line is the compiler's. Any later one is part of the message. */
const SEVERITY = /(?:^|\s)(?:(?:fatal|catastrophic) )?(error|fatal|warning|note|remark|info)(?: #[\w-]+)? *: */i;
/** PoCL puts the place after the severity. */
const PLACE = /^.+?:\d+:\d+(?: <Spelling=.*?>)?: /;
const CARET = /^[\s~|]*\^[\s~]*$/;
const LINK_FAILURE = 'Error(s) while linking:';

export interface LoggedError {
  /** As the compiler wrote it. */
  line: string;
  /** Without the place and the severity. */
  text: string;
}

/** The compiler's own lines, without the lines of source that it quotes above a caret. */
export function spokenLines(log: string): string[] {
  const lines = log.split(/\r?\n/);
  // A quoted line can itself be a lone ^.
  const isCaret = (at: number): boolean => CARET.test(lines[at] ?? '');
  return lines.filter((_, at) => !isCaret(at) && !(isCaret(at + 1) && !isCaret(at + 2)));
}

export function errorsOf(log: string): LoggedError[] {
  return spokenLines(log).flatMap((line, at, lines) => {
    if (line.startsWith(LINK_FAILURE)) return { line: `${line.trim()} ${lines[at + 1] ?? ''}`.trim(), text: '' };
    const severity = SEVERITY.exec(line);
    if (!severity || !/^(error|fatal)$/i.test(severity[1])) return [];
    const rest = line.slice(severity.index + severity[0].length);
    const text = severity.index === 0 ? rest.replace(PLACE, '') : rest;
    return { line: line.trim(), text: text.replace(/^#error (directive: )?/, '').trim() };
  });
}
