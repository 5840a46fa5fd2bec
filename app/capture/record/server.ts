// Takes the layer's messages, one for each connection. The program waits for each answer.
import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { parseMessage, type Message } from '../messages.ts';

/** `id` is 0 for no. */
export interface Answer {
  id: number;
  launch?: number;
}
export type Receiver = (message: Message, body: AsyncIterable<Buffer>) => Promise<Answer>;

/** A line holds a build's input headers, at two characters a byte. */
const MAX_LINE_BYTES = 2 ** 26;
const NEWLINE = 10;
const SHOWN = 30;

async function readMessage(socket: Socket): Promise<[Message, AsyncIterable<Buffer>]> {
  const chunks: AsyncIterator<Buffer> = socket.iterator({ destroyOnReturn: false });
  const next = async (): Promise<Buffer> => {
    const chunk = await chunks.next();
    if (chunk.done) throw new Error('It was cut short.');
    return chunk.value;
  };
  const line: Buffer[] = [];
  let chunk = await next();
  for (let length = 0; !chunk.includes(NEWLINE); chunk = await next()) {
    line.push(chunk);
    if ((length += chunk.length) > MAX_LINE_BYTES) throw new Error(`It is longer than ${formatBytes(MAX_LINE_BYTES)}.`);
  }
  const end = chunk.indexOf(NEWLINE);
  const text = Buffer.concat([...line, chunk.subarray(0, end)]).toString();
  const message = parseMessage(text);
  if (!message) throw new Error(`Weir cannot read it. It begins ${JSON.stringify(text.slice(0, SHOWN))}.`);
  async function* body(piece: Buffer, left: number): AsyncGenerator<Buffer> {
    for (; piece.length < left; piece = await next()) {
      left -= piece.length;
      yield piece;
    }
    yield piece;
  }
  return [message, body(chunk.subarray(end + 1), message.length)];
}

/** Gives the function that stops listening. A child that outlives the program is then no longer heard. */
export async function listen(
  path: string,
  receive: Receiver,
  onLoss: (cause: string) => void,
): Promise<() => Promise<void>> {
  const open = new Map<Socket, Promise<void>>();
  let isStopped = false;
  const serve = async (socket: Socket): Promise<void> => {
    try {
      const { id, launch = 0 } = await receive(...(await readMessage(socket)));
      socket.end(Buffer.from(BigUint64Array.of(BigInt(id), BigInt(launch)).buffer), () => socket.destroy());
    } catch (error) {
      onLoss(isStopped ? 'The program ended in the middle of it.' : messageOf(error));
      // The layer takes a closed connection for a no, and the program goes on.
      socket.destroy();
    }
    open.delete(socket);
  };
  const server = createServer((socket) => void open.set(socket, serve(socket.on('error', () => undefined))));
  await once(server.listen(path), 'listening');
  return async () => {
    isStopped = true;
    server.close();
    for (const socket of open.keys()) socket.destroy();
    await Promise.all(open.values());
  };
}
