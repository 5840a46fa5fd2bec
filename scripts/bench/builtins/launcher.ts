// A process that holds one driver, and runs the kernels of the job that it is sent.
import { bytesOf } from '../../../app/arrays/elements.ts';
import { loadBackend } from '../../../app/backends/load.ts';
import { BuildError, releasing, type Memory, type Releasable, type Runtime } from '../../../app/backends/backend.ts';
import { dieWithParent } from '../../../app/engine/watchdog.ts';
import { messageOf } from '../../../app/model/errors.ts';
import type { ImageLayout } from '../../../app/plan/resources.ts';
import { makeInputs, type Type } from './inputs.ts';
import { SPARE_BYTES } from './programs.ts';
import type { Row, Sizes } from './row.ts';

export interface Job extends Pick<Row, 'image' | 'writesImage'> {
  source: string;
  launch: Sizes;
  bytes: number;
}
export type Outcome = { results: Uint8Array } | { failure: string };

dieWithParent(Number(process.argv[2]));
const { runtime, identity } = JSON.parse(process.argv[3]) as { runtime: Runtime; identity: string };
const session = loadBackend(runtime).open(identity);

function bufferOf(data: ArrayBufferView): Memory {
  const memory = session.createBuffer(data.byteLength);
  memory.write(0, data);
  return memory;
}

const inputs = makeInputs();
const shared = [...Object.values(inputs).map(bufferOf), session.createBuffer(SPARE_BYTES)];

/** Holds the last of the inputs, which are random. */
function imageOf(layout: ImageLayout): Memory {
  const image = session.createImage(layout);
  const texels = bytesOf(inputs[layout.channelType as Type]);
  image.write(0, texels.subarray(texels.length - image.bytes));
  return image;
}

function run({ source, launch: { global, local, offset }, bytes, image, writesImage }: Job): Uint8Array {
  const results = new Uint8Array(bytes);
  const program = session.build(source, []);
  const out = bufferOf(results);
  const pictures = image ? [imageOf(image)] : [];
  const held: Releasable[] = [out, ...pictures, program];
  return releasing(held, () => {
    const args = [...shared, out, ...pictures].map((memory) => ({ memory }));
    const launch = program.bind('k', args, global, local, offset);
    held.unshift(launch);
    launch.enqueue();
    session.finish();
    (writesImage ? pictures[0] : out).read(0, results);
    return results;
  });
}

process.on('message', (job: Job) => {
  try {
    process.send?.({ results: run(job) } satisfies Outcome);
  } catch (error) {
    process.send?.({ failure: error instanceof BuildError ? error.log : messageOf(error) } satisfies Outcome);
  }
});
