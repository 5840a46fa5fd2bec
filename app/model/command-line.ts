// Words for a shell: for a script that Weir runs in `sh`, and for a command that it prints.

/** One word for a POSIX shell. `^` is quoted too, as zsh gives it a meaning. */
export function shellQuote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export const shellCommand = (words: readonly string[]): string => words.map(shellQuote).join(' ');

/** PowerShell splits a bare word at a comma, and one like `-DX=1.5` at its dot or colon. */
const BARE_EVERYWHERE = /^(?!-[^-].*[.:])[\w+:./-][\w@+=:./-]*$/;
/** Double quotes do not protect these from an interactive bash or zsh, or PowerShell reads them otherwise. */
const LIVE_IN_POSIX_QUOTES = /["$`!\n“”„]|\\(\\|$)/;
const LIVE_IN_POWERSHELL_QUOTES = /[$`“”„]/;

/** Node and the window both have a navigator. */
const isOnWindows = (): boolean => navigator.platform.startsWith('Win');

function windowsQuote(word: string): string {
  // cmd.exe and PowerShell share no spelling of these. PowerShell is the one that Windows opens.
  if (LIVE_IN_POWERSHELL_QUOTES.test(word)) return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
  // Backslashes before a quote would escape it.
  return `"${word.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""')}"`;
}

/**
 * One word of a command for the user to paste. Reports travel, so it is spelt as sh, cmd.exe and PowerShell all read it.
 * Where they share no spelling, it suits this system.
 */
export function printedWord(word: string, isWindows = isOnWindows()): string {
  if (BARE_EVERYWHERE.test(word)) return word;
  if (isWindows) return windowsQuote(word);
  return LIVE_IN_POSIX_QUOTES.test(word) ? shellQuote(word) : `"${word}"`;
}

export const printedCommand = (words: readonly string[]): string => words.map((word) => printedWord(word)).join(' ');
