// A message gives its cause first, and then what to do. In the terminal that may be a command; in the window it may not.
let isWindow = false;

/** The window's two processes each call this once, as they start. */
export function wordHintsForWindow(): void {
  isWindow = true;
}

/** What the user can do about a message: a command in the terminal, and in the window a control or nothing. */
export function hint(forTerminal: string, forWindow = ''): string {
  return isWindow ? forWindow : forTerminal;
}

/** For a message that was stored, or worded by another process: the window leaves out its hints to type something. */
export function rehinted(message: string): string {
  const sentences = message.split(/(?<=\.)(?=\s+[A-Z"])/);
  return hint(message, sentences.filter((each, at) => at === 0 || !/["(]weir [a-z]| --[a-z]/.test(each)).join(''));
}
