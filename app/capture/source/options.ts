// Reads the options that a program gave its OpenCL compiler.

export interface Options {
  /** In their order. A name may have parameters, as in `F(x)`. */
  macros: [name: string, value: string][];
  folders: string[];
  /** From `-include`. */
  headers: string[];
  others: string[];
}

/** They change no result, and another compiler may refuse them, or warn of other things. */
const IDLE = /^(-Werror|-cl-kernel-arg-info|-cl-nv-verbose|-create-library|-enable-link-options)$/;

/** As drivers do: double quotes join words and go, unless escaped. Single quotes are C's, but for those round spaces. */
export function wordsOf(options: string): string[] {
  const words = options.match(/(?:\\["\s]|"(?:\\.|[^"\\])*"|'[^'\s]*\s[^']*'|\S)+/gs) ?? [];
  return words.map((word) =>
    word.replace(
      /\\(["\s])|"((?:\\.|[^"\\])*)"|'([^'\s]*\s[^']*)'/gs,
      (whole, escaped?: string, double?: string, single?: string) =>
        single?.length === 1 ? whole : (escaped ?? single ?? double?.replace(/\\(["\\])/g, '$1') ?? ''),
    ),
  );
}

export function parseOptions(text: string): Options {
  const macros = new Map<string, string>();
  const [folders, headers, others]: string[][] = [[], [], []];
  const words = wordsOf(text);
  for (let at = 0; at < words.length; at++) {
    const [, flag, joined] = /^(-[DUI]|-include(?=$)|-isystem(?=$))(.*)$/s.exec(words[at]) ?? [];
    const operand = flag && (joined || (words.at(++at) ?? ''));
    if (!flag) others.push(words[at]);
    else if (flag === '-U') macros.delete(operand);
    else if (flag === '-include') headers.push(operand);
    else if (flag !== '-D') folders.push(operand);
    else {
      const [name, ...value] = operand.split('=');
      if (name) macros.set(name, value.length > 0 ? value.join('=') : '1');
    }
  }
  return { macros: [...macros], folders, headers, others: others.filter((word) => word && !IDLE.test(word)) };
}
