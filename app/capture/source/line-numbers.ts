// An experiment compiles its files as one text, with lines added. So `__LINE__` is replaced by what it was in the program.
import { has, linesOf, type Token } from '../../c/tokens.ts';

const [BUILT_IN, OWN] = ['__LINE__', 'PROGRAM_LINE'];

const isDirective = (line: Token[], name: string): boolean => line[0].text === '#' && line[1]?.text === name;

/** The macros that lead to `__LINE__`. */
function macrosWithLine(lines: Token[][]): Set<string> {
  const definitions = lines.filter((line) => isDirective(line, 'define') && line.length > 3);
  // A set's loop also visits what is added to it meanwhile.
  const names = new Set([BUILT_IN]);
  for (const name of names)
    for (const [, , macro, ...body] of definitions) if (body.some(({ text }) => text === name)) names.add(macro.text);
  names.delete(BUILT_IN);
  return names;
}

function pinned(source: string, lines: Token[][], macros: Set<string>): string {
  const edits: { token: Token; length: number; text: string }[] = [];
  let shift = 0;
  for (const line of lines) {
    const [first, isDefinition] = [line[0], isDirective(line, 'define')];
    if (isDirective(line, 'line') && has(line.slice(2, 3), /^\d+$/))
      shift = Number(line[2].text) - first.place.line - 1;
    const use = !isDefinition && line.find(({ text }) => macros.has(text));
    if (use)
      edits.push({ token: first, length: 0, text: `\n#undef ${OWN}\n#define ${OWN} ${use.place.line + shift}\n` });
    for (const token of line.filter(({ text }) => text === BUILT_IN))
      edits.push({
        token,
        length: BUILT_IN.length,
        text: isDefinition ? OWN : `${token.place.line + shift} /* ${BUILT_IN} */`,
      });
  }
  const texts = source.split('\n');
  for (const { token, length, text } of edits.toReversed()) {
    const [row, column] = [token.place.line - 1, token.place.column - 1];
    texts[row] = texts[row].slice(0, column) + text + texts[row].slice(column + length);
  }
  return texts.join('\n');
}

/** Edits `files`. */
export function pinLineNumbers(files: Map<string, string>): void {
  if (![...files.values()].some((text) => text.includes(BUILT_IN))) return;
  const read = Array.from(files, ([path, text]) => ({ path, text, lines: [...linesOf(text)] }));
  const macros = macrosWithLine(read.flatMap(({ lines }) => lines));
  for (const { path, text, lines } of read) files.set(path, pinned(text, lines, macros));
}
