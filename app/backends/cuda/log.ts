// The messages of NVRTC and nvcc, in the form that OpenCL compilers use and the rest of Weir reads.
import { tokenize, type Token } from '../../c/tokens.ts';
import { byteColumn, characterColumn } from '../../model/line-map.ts';

export const SOURCE_NAME = 'program.cl';

export interface Message {
  severity: string;
  text: string;
  /** In the text that NVRTC was given. Null where the message names no line of the program. */
  line: number | null;
  /** NVRTC counts bytes. `formatMessage` takes characters. */
  column: number;
  /** The line that the column counts in. */
  quoted?: string;
}

const OPENCL_ONLY =
  /^((work_group|sub_group|get_sub_group|get_image|get_enqueued|get_\w+_linear|intel|amd|__builtin|memory_(order|scope))_\w+|(read|write|reserve_\w+)_pipe|enqueue_kernel|queue_t|to_(global|local|private)|image(1d|2d_array|2d_depth)\w*_t|atomic_\w+|(read|write)_imageh|half\d+)$/;

const MESSAGE = /^(?:(.*?)\((\d+)\)|[\w ]+?)\s*: (?:catastrophic )?(error|warning|fatal)[^:\n]*: (.*)/;
/** nvcc's own, ptxas's, and those of the host's preprocessor. */
const OTHER_MESSAGE = /^(?:(.*?):(\d+):(?:(\d+):)?|nvcc|ptxas.*?) (?:fatal )?(error|warning|fatal) *: (.*)/;

/** How NVRTC 12.0 says where a template was used. */
const OLD_CALLER = /\n(\S+)\((\d+)\): here$/gm;

function ofOtherTool(block: string): Message[] {
  const [, file, line, column = '1', severity, text] = OTHER_MESSAGE.exec(block) ?? [];
  if (!severity) return [];
  const place = { line: file === SOURCE_NAME ? Number(line) : null, column: Number(column) };
  return [{ severity: severity === 'fatal' ? 'error' : severity, text, ...place }];
}

/** The column in the line as it is written. nvcc quotes a line with its macros expanded, so its token is looked for. */
export function columnIn(written: string, { text, column, quoted }: Message): number {
  if (quoted === undefined) {
    // NVRTC 12.0 gives no column, but most messages have the name that they blame.
    const name = column === 1 ? /"(\w+)"/.exec(text)?.[1] : undefined;
    return tokenize(written).find((token) => token.text === name)?.place.column ?? characterColumn(written, column);
  }
  if (quoted === written) return characterColumn(written, column);
  const [tokens, at] = [tokenize(quoted), characterColumn(quoted, column)];
  const blamed = tokens.findLast(({ place }) => place.column <= at);
  const alike = (all: Token[]): Token[] => all.filter(({ text }) => text === blamed?.text);
  const own = tokenize(written);
  const found = (blamed && alike(own).at(alike(tokens).indexOf(blamed))) ?? own.at(0);
  return found?.place.column ?? 1;
}

/** A message from within the prelude is blamed on the line of the program that led there. */
export function messagesOf(log: string): Message[] {
  return log
    .replace(OLD_CALLER, ' at line $2 of $1')
    .split(/^(?=\S)(?!\S+: note)/m)
    .flatMap((block) => {
      const [, file, line, severity, text] = MESSAGE.exec(block) ?? [];
      if (!severity) return ofOtherTool(block);
      const caller = [...block.matchAll(/at line (\d+) of program\.cl/g)].at(0)?.[1];
      const blamed = file === SOURCE_NAME ? line : caller;
      const column = file === SOURCE_NAME ? (/^ {2}([ \t]*)\^$/m.exec(block)?.[1].length ?? 0) + 1 : 1;
      const quoted = /^ {2}(.*)\n {2}[ \t]*\^$/m.exec(block)?.[1];
      return {
        severity: severity === 'fatal' ? 'error' : severity,
        text,
        line: blamed ? Number(blamed) : null,
        column,
        quoted,
      };
    });
}

/** With OpenCL's names for the prelude's, and saying what is not a mistake but beyond the prelude. */
export function inOpenclTerms(text: string): string {
  const missing = /^identifier "(\w+)" is undefined/.exec(text)?.[1];
  if (missing && OPENCL_ONLY.test(missing))
    return `unsupported: OpenCL's ${missing} has no counterpart in Weir's CUDA prelude.`;
  if (/\bweir::half\b/.test(text)) return 'unsupported: On CUDA, half is for vload_half and vstore_half alone.';
  return text
    .replace(/weir::(program::)?/g, '')
    .replace(/\b(signed |s)char\b/g, 'char')
    .replace(
      /vec<(\w+)(?: long)?((?:, \d+)+)>/g,
      (_, type: string, lanes: string) => `${type}${lanes.split(',').length - 1}`,
    );
}

export function formatMessage({ severity, text, line, column }: Message, sourceLines: string[]): string {
  if (line === null) return `${severity}: ${text}\n`;
  const quoted = sourceLines[line - 1] ?? '';
  return `<kernel>:${line}:${byteColumn(quoted, column)}: ${severity}: ${text}\n${quoted}\n${quoted.slice(0, column - 1).replace(/\S/g, ' ')}^\n`;
}
