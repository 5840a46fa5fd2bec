// A message gives its cause first, and then what to do. In the terminal that may be a command; in the window it may not.
let isWindow = false;

/** The window's two processes each call this once, as they start. */
export function wordHintsForWindow(): void {
  isWindow = true;
}

/**
 * What the user can do about a message: a command in the terminal, and in the window a control or nothing. It is for
 * text that is shown at once. What is stored, or worded by a device process, may be read in either and names no command.
 */
export function hint(forTerminal: string, forWindow = ''): string {
  return isWindow ? forWindow : forTerminal;
}
