/** Set-up cannot go on. The message says what the user can do, and is shown without a stack. */
export class SetupError extends Error {}

/**
 * Standard output belongs to the command being launched.
 * @param {string} message
 */
export function say(message) {
  process.stderr.write(`weir: ${message}\n`);
}

/**
 * A command as the user can paste it into a POSIX shell.
 * @param {readonly string[]} words
 */
export function shellCommand(words) {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/**
 * Tries each way of getting something until one works.
 * @template T
 * @param {(() => Promise<T>)[]} routes
 * @param {string} advice What to tell the user when none does.
 * @returns {Promise<T>}
 */
export async function firstThatWorks(routes, advice) {
  for (const route of routes) {
    try {
      return await route();
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      say(error.message);
    }
  }
  throw new SetupError(advice);
}

/**
 * Runs a script's work and makes its result the exit status.
 * @param {() => Promise<number | void>} work
 */
export async function main(work) {
  try {
    process.exitCode = (await work()) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 2;
  }
}
