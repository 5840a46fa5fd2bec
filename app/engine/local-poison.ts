import { scalar } from '../arrays/elements.ts';
import type { Launch, Program, Session } from '../backends/backend.ts';
import type { Device } from '../model/devices/device.ts';
import { cached } from '../model/lists.ts';
import { kernelSource } from '../plan/source.ts';

/** Room for the driver's own use, and for the padding between a kernel's arrays. */
const SLACK_BYTES = 1024;
/** A GPU's driver grants a group this much without being asked. */
const MAX_GPU_BYTES = 47 * 1024;
/** What a group writes on a CPU: about 30 µs of work. */
const CPU_WORDS = 2 ** 16;
const GROUPS_PER_UNIT = 8;

/** Local memory keeps what the last launch left in it. These launches overwrite that, and live as long as the process. */
export class LocalPoison {
  private readonly launches = new Map<number, Launch>();
  private readonly program: Program;
  private readonly device: Device;

  constructor(session: Session, device: Device) {
    this.program = session.build(kernelSource('poison-local.cl'), []);
    this.device = device;
  }

  /** For kernels whose groups use so many bytes. */
  launchFor(usedBytes: number): Launch {
    const { kind, localMemoryBytes, computeUnits } = this.device;
    // A CPU thread reuses one block. A GPU may place a group anywhere in its local memory, so all of it is overwritten.
    const wanted = kind === 'cpu' ? 2 ** Math.ceil(Math.log2(usedBytes + SLACK_BYTES)) : MAX_GPU_BYTES;
    const large = usedBytes > localMemoryBytes ? this.device.dynamicLocalMemoryBytes : undefined;
    const words = (large ?? Math.min(wanted, localMemoryBytes - SLACK_BYTES)) >> 2;
    const [items, passes] =
      kind === 'cpu' ? [1, Math.ceil(CPU_WORDS / words)] : [Math.min(64, this.program.maxGroupSize('poison_local')), 1];
    const args = [{ localBytes: 4 * words }, scalar('uint', words), scalar('uint', passes)];
    return cached(this.launches, words, () =>
      this.program.bind('poison_local', args, [GROUPS_PER_UNIT * computeUnits * items], [items]),
    );
  }
}
