import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { condaInstall, condaPlan, findConda } from '../../../setup/conda.mjs';
import { SetupError } from '../../../setup/messages.mjs';
import type { InstallProgress } from '../../model/devices/runtimes.ts';
import { InputError, unlessThrown } from '../../model/errors.ts';
import { formatBytes } from '../../model/format.ts';
import { sum } from '../../model/lists.ts';

export interface Supervision {
  onProgress?(progress: InstallProgress): void;
  signal?: AbortSignal;
}

const NO_CLIENT = `Installing from conda-forge needs micromamba, mamba or conda, and none is on PATH.
micromamba is one file and needs no root: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
A runtime that is installed already can be added by the path of its library.`;

const POLL_MS = 250;
const DOWNLOAD_SHARE = 0.8;
const ARCHIVE = /\.(conda|tar\.bz2)(\.partial)?$/;
const UNPACKED = /-\d[^-]*-[^-]+$|^cache$/;

const planSchema = z.object({
  actions: z.object({
    FETCH: z.array(z.object({ size: z.number().default(0) })).default([]),
    LINK: z.array(z.object({ name: z.string(), version: z.string() })),
  }),
});

export interface CondaPlan {
  packages: { name: string; version: string }[];
  downloadBytes: number;
}

/** Files come and go while a client works, so a failed read counts as 0. */
const measured = (measure: () => number): number => unlessThrown(measure, 0);

/** Some clients keep archives in a folder for each channel. */
function archiveBytes(folder: string): number {
  const sizes = readdirSync(folder, { withFileTypes: true }).map((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return UNPACKED.test(entry.name) ? 0 : archiveBytes(path);
    return ARCHIVE.test(entry.name) ? measured(() => statSync(path).size) : 0;
  });
  return sum(sizes);
}

export function requireCondaClient(): string {
  const client = findConda();
  if (!client) throw new InputError(NO_CLIENT);
  return client;
}

/**
 * The user's conda client, with a package cache of its own in `scratch`. Progress is read from the files there, which
 * works for every client, and nothing stays behind in the user's cache.
 */
export class Conda {
  private readonly client = requireCondaClient();
  private readonly scratch: string;
  private readonly supervision: Supervision;

  constructor(scratch: string, supervision: Supervision) {
    this.scratch = scratch;
    this.supervision = supervision;
    mkdirSync(scratch, { recursive: true });
  }

  async plan(specs: string[]): Promise<CondaPlan> {
    const [spec] = specs;
    this.supervision.onProgress?.({ text: `Asking conda-forge for ${spec}`, fraction: 0 });
    const answer = await this.ask(spec, (options) =>
      condaPlan(this.client, join(this.scratch, 'plan'), specs, options),
    );
    const { data } = planSchema.safeParse(answer);
    if (!data) throw new InputError(`${this.client} gave no plan for installing ${spec}.`);
    const { FETCH, LINK } = data.actions;
    return { packages: LINK, downloadBytes: sum(FETCH, ({ size }) => size) };
  }

  async install(prefix: string, specs: string[], plan?: CondaPlan): Promise<void> {
    const timer = plan && setInterval(() => this.supervision.onProgress?.(this.progress(prefix, plan)), POLL_MS);
    try {
      await this.ask(specs[0], (options) => condaInstall(this.client, prefix, specs, options));
    } finally {
      clearInterval(timer);
    }
  }

  private progress(prefix: string, { packages, downloadBytes }: CondaPlan): InstallProgress {
    const linked = measured(() => readdirSync(join(prefix, 'conda-meta')).filter((f) => f.endsWith('.json')).length);
    if (linked > 0) {
      const fraction = DOWNLOAD_SHARE + ((1 - DOWNLOAD_SHARE) * linked) / packages.length;
      return { text: `Installing ${packages.length} packages`, fraction };
    }
    const share = Math.min(1, measured(() => archiveBytes(this.scratch)) / downloadBytes || 0);
    const text = `${share < 1 ? 'Downloading' : 'Unpacking'} ${formatBytes(downloadBytes)}`;
    return { text, fraction: DOWNLOAD_SHARE * share };
  }

  private async ask<T>(
    spec: string,
    call: (options: { env: NodeJS.ProcessEnv; abort?: AbortSignal }) => Promise<T>,
  ): Promise<T> {
    const { signal } = this.supervision;
    const env = {
      ...process.env,
      CONDA_PKGS_DIRS: this.scratch,
      CONDA_REGISTER_ENVS: 'false',
      MAMBA_REGISTER_ENVS: 'false',
    };
    try {
      return await call({ env, abort: signal });
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      if (signal?.aborted) throw new InputError('Cancelled. Nothing was added.');
      const isUnsolved = /solver_problems|PackagesNotFoundError|UnsatisfiableError/.test(error.message);
      throw new InputError(isUnsolved ? `conda-forge has no ${spec} that can be installed here.` : error.message);
    }
  }
}
