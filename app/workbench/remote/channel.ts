import type { Readable, Writable } from 'node:stream';

/** Marks Weir's own lines among whatever a login script prints. */
export const MARK = '@weir ';

const BEATS_PER_SILENCE = 6;

/** Messages as lines of JSON, at either end of a connection, with a watch for a link that has gone silent. */
export class Channel<Incoming, Outgoing> {
  private readonly output: Writable;
  private readonly timer: NodeJS.Timeout;
  private silentBeats = 0;
  private isBeating = false;

  constructor(
    [input, output]: [Readable, Writable],
    silenceSeconds: number,
    listener: { onMessage(message: Incoming): void; onSilence(): void; onGarbled(): void },
  ) {
    this.output = output;
    // When the output breaks the input ends too, and its owner reports that.
    output.on('error', () => undefined);
    let unfinished = '';
    input.setEncoding('utf8').on('data', (text: string) => {
      this.noteLife();
      const lines = text.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines.filter((each) => each.startsWith(MARK))) {
        try {
          listener.onMessage(JSON.parse(line.slice(MARK.length)) as Incoming);
        } catch {
          // The unreadable line may have been an answer, whose caller would then wait for ever.
          return listener.onGarbled();
        }
      }
    });
    // Counts timer ticks, not seconds, so that a pause of this process is not taken for the other's silence.
    const beat = (): void => {
      if (++this.silentBeats > BEATS_PER_SILENCE) listener.onSilence();
      else if (this.isBeating) output.write('\n');
    };
    this.timer = setInterval(beat, (1000 * silenceSeconds) / BEATS_PER_SILENCE);
  }

  send(message: Outgoing): void {
    this.output.write(`\n${MARK}${JSON.stringify(message)}\n`);
  }

  /** Starts sending heartbeats, so that the other end does not time out while this one is idle. */
  startBeating(): void {
    this.isBeating = true;
  }

  noteLife(): void {
    this.silentBeats = 0;
  }

  close(): void {
    clearInterval(this.timer);
  }
}
