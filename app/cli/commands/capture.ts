import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { capture } from '../../capture/capture.ts';
import { DEFAULT_CAPTURE_BYTES } from '../../model/capture.ts';
import { printedWord } from '../../model/command-line.ts';
import { formatBytes } from '../../model/format.ts';
import { parseNumber } from '../../model/workloads/axes.ts';
import { captureBlocks } from '../../present/capture.ts';
import { collect } from '../options.ts';
import { onStandardError, percentLine, print, printJson, showStatus } from '../output.ts';
import { printBlocks } from '../print-section.ts';
import { relaySignals } from '../relay-signals.ts';

interface Options {
  output: string;
  kernel?: string[];
  launch: number;
  maxBytes?: number;
  json?: boolean;
}

const MOST_ROWS = 40;

/** Also with k, M or G, which are powers of 1000, and with a B. */
function parseSize(text: string): number {
  const plain = text.toLowerCase().replace(/ (?=[kmgb])|b$/g, '');
  const power = ['k', 'm', 'g'].indexOf(plain.slice(-1)) + 1;
  return Math.round(parseNumber(power > 0 ? plain.slice(0, -1) : plain) * 1000 ** power);
}

const fromOne =
  (example: string, parse = parseNumber) =>
  (text: string): number => {
    const value = parse(text);
    if (!Number.isSafeInteger(value) || value < 1)
      throw new InvalidArgumentError(`Give a whole number from 1, such as ${example}.`);
    return value;
  };

async function run(
  command: string[],
  { output, kernel = [], launch, maxBytes = DEFAULT_CAPTURE_BYTES, json }: Options,
): Promise<void> {
  const writing = new AbortController();
  const found = await capture({
    ...{ command, folder: output, kernels: kernel, launch, maxBytes },
    stdio: [0, json ? 2 : 1, 2],
    signal: writing.signal,
    onStart: (child) => relaySignals(child, writing),
    onWriting: (done, total) => showStatus(percentLine((100 * done) / total, 'Writing the experiments')),
  });
  showStatus('');
  process.exitCode = found.ending.status;
  const file = found.kernels.find((each) => each.file)?.file;
  // Standard output is the program's, and may be a pipe full of its data.
  onStandardError(() => {
    print();
    printBlocks(captureBlocks(found, MOST_ROWS));
    if (file) print(`Run the first with: weir run ${printedWord(join(output, file))}`);
  });
  if (json) printJson(found.kernels);
}

export function addCaptureCommand(program: Command): void {
  program
    .command('capture')
    .description("run an OpenCL program, rank its kernels, and write each as an experiment with the program's own data")
    .usage('-o DIR [options] -- PROGRAM [ARGS...]')
    .argument('<program...>', 'the program and its arguments, after --')
    .requiredOption('-o, --output <dir>', 'the folder for the experiments; no file in it is replaced')
    .option('-k, --kernel <name>', 'write only this kernel; repeatable (default: all)', collect)
    .option('--launch <n>', 'which launch of each kernel, counted from 1', fromOne('3'), 1)
    .option(
      '--max-bytes <size>',
      `refuse a kernel that would take the files past this, such as 4Gi (default: ${formatBytes(DEFAULT_CAPTURE_BYTES)})`,
      fromOne('500M or 4Gi', parseSize),
    )
    .option('--json', "print the kernels as JSON, and send the program's output to standard error")
    .action(run);
}
