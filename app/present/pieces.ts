// Cuts a sentence by shape alone, so that a printer can set its figures and parameters apart.
export interface Piece {
  kind: 'words' | 'params' | 'figure';
  text: string;
}

/** The punctuation after a value belongs to the sentence. */
const PARAM = String.raw`\w+=[^\s,;:()]*[^\s,;:().?]`;
/** A ratio, a share, a time or a rate. */
const FIGURE = String.raw`(?<![\w=^.,])\d[\d,.]*(?:×| %| [mµn]?s\b| [\w/]+/m?s\b)`;
const SHAPES = new RegExp(String.raw`(\b${PARAM}(?: ${PARAM})*)|(${FIGURE})`);

/** In the order in which `split` gives them: the text before a match, then each group of `SHAPES`. */
const KINDS = ['words', 'params', 'figure'] as const;

export function piecesOf(sentence: string): Piece[] {
  return sentence.split(SHAPES).flatMap((text, at) => (text ? { kind: KINDS[at % KINDS.length], text } : []));
}
