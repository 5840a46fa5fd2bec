/** Lines of generated source, nested as is convenient. `false` stands for no line. */
export type Code = string | false | Code[];

export function linesOf(code: Code): string[] {
  if (code === false) return [];
  return typeof code === 'string' ? [code] : code.flatMap(linesOf);
}

export function block(head: string, ...body: Code[]): Code {
  return [`${head} {`.trimStart(), linesOf(body).map((line) => `  ${line}`), '}'];
}

export function loop(counter: string, count: number, ...body: Code[]): Code {
  const head = `for (int ${counter} = 0; ${counter} < ${count}; ${counter}++)`;
  const lines = linesOf(body);
  return lines.length === 1 ? `${head} ${lines[0]}` : block(head, lines);
}

/** For loops over arrays that must stay in registers. */
export function unrolled(counter: string, count: number, ...body: Code[]): Code {
  return ['#pragma unroll', loop(counter, count, ...body)];
}

export function textOf(code: Code): string {
  return `${linesOf(code).join('\n')}\n`;
}

/** Follows the files of `kernelSource`, under its own name in build logs. */
export function generated(...code: Code[]): string {
  return `\n#line 1 "generated"\n${textOf(code)}`;
}

/** A constant in the precision of complex.cl's `real`. */
export function realLiteral(value: number): string {
  return `REAL(${value.toExponential()})`;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
