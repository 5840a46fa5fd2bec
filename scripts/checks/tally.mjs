/**
 * The part of vitest's JSON report that the closing lines need.
 * @typedef {object} FileReport
 * @property {string} name
 * @property {string} status
 * @property {{ fullName: string, status: string }[]} assertionResults
 */

/**
 * Names every skip and failure, and ends with the counts.
 * @param {FileReport[]} files
 * @param {{ otherFailures: string[], onlyGpuMaySkip: boolean }} options
 */
export function tally(files, { otherFailures, onlyGpuMaySkip }) {
  const tests = files.flatMap((file) => file.assertionResults);
  const passed = tests.filter((test) => test.status === 'passed');
  const notRun = tests.filter((test) => !['passed', 'failed'].includes(test.status)).map((test) => test.fullName);
  const skipped = notRun.filter((name) => !onlyGpuMaySkip || name.includes('[gpu]'));
  // A file that cannot be imported, or whose hook throws, fails without a failed test.
  const brokenFiles = files.filter(
    (file) => file.status === 'failed' && !file.assertionResults.some((test) => test.status === 'failed'),
  );
  const failed = [
    ...otherFailures,
    ...brokenFiles.map((file) => file.name),
    ...tests.filter((test) => test.status === 'failed').map((test) => test.fullName),
    ...notRun.filter((name) => !skipped.includes(name)).map((name) => `${name} (only [gpu] tests may skip here)`),
  ];
  const lines = [
    ...skipped.map((name) => `Skipped: ${name}`),
    ...failed.map((name) => `Failed: ${name}`),
    `${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`,
  ];
  return { lines, ok: failed.length === 0 };
}
