const COMMENT_OR_LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/(?:\\\n|[^\n])*|\/\*[^]*?(?:\*\/|$)/g;

/** Comments become spaces, so that everything else keeps its line and column. */
export function withoutComments(source: string): string {
  return source.replace(COMMENT_OR_LITERAL, (found) => (found[0] === '/' ? found.replace(/[^\n]/g, ' ') : found));
}
