// A device process runs no Python, since it may be on another machine. It asks the workbench, and waits.
import type { ChildProcess } from 'node:child_process';
import { readSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { messageOf } from '../../model/errors.ts';
import { NO_ANSWER, type Answer, type Question } from './protocol.ts';

/** A pipe that blocks, for one line of JSON each way. Messages would arrive only after the round. */
const QUESTION_PIPE = 4;

const NEWLINE = 10;

export function ask(question: Question): Answer {
  writeFileSync(QUESTION_PIPE, `${JSON.stringify(question)}\n`);
  const pieces: Buffer[] = [];
  while (pieces.at(-1)?.at(-1) !== NEWLINE) {
    const piece = Buffer.alloc(2 ** 14);
    const length = readSync(QUESTION_PIPE, piece);
    if (length === 0) throw new Error('The script did not answer.');
    pieces.push(piece.subarray(0, length));
  }
  return JSON.parse(Buffer.concat(pieces).toString()) as Answer;
}

/** The workbench's end. Where nothing answers, as in a simulator, the script has nothing to say. */
export function answerQuestions(
  child: ChildProcess,
  answer: (question: Question) => Promise<Answer | undefined>,
): void {
  const pipe = child.stdio.at(QUESTION_PIPE) as Duplex | undefined;
  if (!pipe) return;
  const reply = async (line: string): Promise<Answer> => (await answer(JSON.parse(line) as Question)) ?? NO_ANSWER;
  const failed = (error: unknown): Answer => ({
    ...NO_ANSWER,
    failure: { status: 'failed', message: messageOf(error) },
  });
  createInterface(pipe)
    .on('line', (line) => {
      void reply(line)
        .catch(failed)
        .then((each) => pipe.write(`${JSON.stringify(each)}\n`));
    })
    // The process is dying, and its close event says how.
    .on('error', () => undefined);
  pipe.on('error', () => undefined);
}
