import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { deviceSchema } from '../../model/devices/device.ts';
import { HostError, hostSchema, type Host, type HostSettings, type RemoteHost } from '../../model/devices/remote.ts';
import { InputError, messageOf, unknownName } from '../../model/errors.ts';
import { hint } from '../../model/hint.ts';
import { writeFileAtomically } from '../../system/atomic-write.ts';
import { namesIn } from '../../system/names-in.ts';
import { readTextFile } from '../../system/read-text.ts';
import { onHost, type Inventory, type Target } from '../devices/inventory.ts';
import { requireUnreserved } from '../devices/selection.ts';
import { connect, type LinkOptions } from './link.ts';
import type { Site } from './services.ts';

interface HostRecord extends Inventory {
  settings: HostSettings;
  machine: Host;
  seenAt: string;
  problem: string | null;
}

const descriptionSchema = z.object({
  machine: hostSchema,
  targets: z.array(z.object({ device: deviceSchema })),
  problems: z.array(z.object({ runtime: z.string(), message: z.string() })),
});

function requireValid({ name, destination }: HostSettings): void {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(name)) {
    throw new InputError(
      `"${name.slice(0, 80)}" cannot name a host. Use up to 40 letters, digits, dots, dashes and underscores, and start with a letter or a digit.`,
    );
  }
  requireUnreserved(name);
  if (/^\w[\w.@-]*:\d+$/.test(destination))
    throw new InputError(
      `Leave the port out of ${destination}, and give it ${hint('as --port', 'in the Port field')}.`,
    );
  // An SSH config may pass the host and the user to a shell, as %h and %r, so they must be plain.
  if (!/^(ssh:\/\/)?([\p{L}\w][\p{L}\w.+@-]*@)?[\p{L}\w[:][\p{L}\w.:%[\]-]*$/u.test(destination)) {
    throw new InputError(
      `"${destination.slice(0, 80)}" is no SSH destination. Give user@host, or the name of a Host in your SSH config.`,
    );
  }
}

function summaryOf({ settings, seenAt, machine, targets, problem }: HostRecord): RemoteHost {
  return { id: settings.name, ...settings, seenAt, machine, devices: targets.map(({ device }) => device), problem };
}

/** The known hosts, a file each. Their devices are remembered, so listing them never waits for a network. */
export class Hosts {
  private readonly folder: string;

  constructor(home: string) {
    this.folder = join(home, 'hosts');
  }

  list(): RemoteHost[] {
    return this.records().map(summaryOf);
  }

  /** The local inventory, followed by what each host had when last reached. */
  beside(local: Inventory): Inventory {
    const all = [local, ...this.records()];
    return { targets: all.flatMap(({ targets }) => targets), problems: all.flatMap(({ problems }) => problems) };
  }

  /** Stores the host only if Weir runs there. Adding the same destination again changes its settings. */
  async add(given: HostSettings, options?: LinkOptions): Promise<RemoteHost> {
    requireValid(given);
    const settings = { ...given, ...(given.sshConfig && { sshConfig: resolve(given.sshConfig) }) };
    if (settings.sshConfig) readTextFile(settings.sshConfig);
    const known = existsSync(this.pathOf(given.name)) && this.find(given.name).settings;
    if (known && known.destination !== given.destination)
      throw new InputError(`${known.name} is already ${known.destination}. Remove it first, or choose another name.`);
    const site = await connect(settings, options);
    try {
      return summaryOf(this.save(await this.describe(settings, site)));
    } finally {
      await site.close();
    }
  }

  /** Also removes a host whose file is damaged. */
  remove(name: string): void {
    this.requireKnown(name);
    rmSync(this.pathOf(name));
  }

  /** Looks at the host's devices again. A failure is remembered, and given as its `problem`. */
  async refresh(name: string, options?: LinkOptions): Promise<RemoteHost> {
    try {
      await this.reach(name, (site) => this.targetsAt(name, site), options);
    } catch (error) {
      if (!(error instanceof HostError)) throw error;
      return summaryOf({ ...this.find(name), problem: error.message });
    }
    return summaryOf(this.find(name));
  }

  /** Works with a host over one connection. */
  async reach<T>(name: string, work: (site: Site) => Promise<T>, options: LinkOptions = {}): Promise<T> {
    const record = this.find(name);
    const site = await connect(record.settings, options).catch((error: unknown) => {
      const problem = error instanceof HostError ? error.reason : messageOf(error);
      if (!options.signal?.aborted) this.update({ ...record, problem });
      throw error;
    });
    try {
      if (record.problem) this.update({ ...record, problem: null });
      return await work(site);
    } finally {
      await site.close();
    }
  }

  /** The host's devices as they are now. */
  async targetsAt(name: string, site: Site): Promise<Target[]> {
    const record = await this.describe(this.find(name).settings, site);
    this.update(record);
    return record.targets;
  }

  private async describe(settings: HostSettings, site: Site): Promise<HostRecord> {
    const description = await site.call('describe', null);
    if (!descriptionSchema.safeParse(description).success)
      throw new HostError(`${settings.name} described its devices in a form that this Weir cannot read.`);
    const { targets, problems, machine } = description;
    return {
      settings,
      machine,
      seenAt: new Date().toISOString(),
      problem: null,
      targets: targets.map((target) => onHost(target, settings.name, machine)),
      problems: problems.map(({ runtime, message }) => ({ runtime: `${runtime} at ${settings.name}`, message })),
    };
  }

  private find(name: string): HostRecord {
    this.requireKnown(name);
    const record = this.read(name);
    if (record) return record;
    throw new InputError(`${this.pathOf(name)} is damaged. Remove the host and add it again.`);
  }

  private requireKnown(name: string): void {
    const names = this.names();
    if (names.includes(name.toLowerCase())) return;
    if (names.length > 0) throw unknownName('host', name, names);
    throw new InputError(
      `There is no host "${name.slice(0, 80)}". ${hint('"weir hosts add NAME user@host"', 'The Devices view')} adds one.`,
    );
  }

  private names(): string[] {
    return namesIn(this.folder).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  }

  /** A damaged file must not keep local work from running. */
  private records(): HostRecord[] {
    return this.names().flatMap((name) => this.read(name) ?? []);
  }

  private read(name: string): HostRecord | null {
    try {
      const record = JSON.parse(readTextFile(this.pathOf(name))) as HostRecord;
      return record.settings.name && record.targets.every(({ device }) => device.host) ? record : null;
    } catch {
      return null;
    }
  }

  /** A host that was removed meanwhile stays removed. */
  private update(record: HostRecord): void {
    if (existsSync(this.pathOf(record.settings.name))) this.save(record);
  }

  private save(record: HostRecord): HostRecord {
    writeFileAtomically(this.pathOf(record.settings.name), `${JSON.stringify(record, null, 2)}\n`);
    return record;
  }

  private pathOf(name: string): string {
    return join(this.folder, `${name.toLowerCase()}.json`);
  }
}
