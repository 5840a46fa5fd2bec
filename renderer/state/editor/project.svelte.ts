import type { OpenedFile, Subject } from '../../../app/model/experiments/editor.ts';
import {
  isBrookPath,
  type ArgumentSpec,
  type Diagnostic,
  type Inspection,
} from '../../../app/model/experiments/experiment.ts';
import type { Params } from '../../../app/model/workloads/workload.ts';
import { call } from '../bridge.ts';
import { attempt } from '../toasts.svelte.ts';
import { Compiler } from './compiler.svelte.ts';
import { EditorFile } from './editor-file.svelte.ts';
import { MemoryCheck } from './memory-check.svelte.ts';
import type { Panel } from './open-project.ts';
import { Outputs } from './outputs.svelte.ts';
import { Trials } from './trials.svelte.ts';
import { setEntry } from './yaml-entries.ts';

export const GENERATED_TAB = 'generated';

/** An experiment file or a bare kernel, with the files that it names. */
export class Project {
  readonly path: string;
  readonly trials: Trials = new Trials(this);
  readonly compiler: Compiler = new Compiler(this, this.trials);
  readonly memoryCheck: MemoryCheck = new MemoryCheck(this);
  readonly outputs: Outputs = new Outputs(this, this.trials);
  /** The opened file comes first. */
  files = $state.raw<EditorFile[]>([]);
  inspection = $state.raw<Inspection>();
  /** A path, or `GENERATED_TAB`. */
  tab = $state('');
  panel = $state<Panel>('arguments');
  /** The case whose source, outputs and check are shown. */
  picked = $state<Params>({});
  #inspections = 0;
  #lastFormEdit?: { place: string; before: string; after: string };

  readonly unsaved = $derived(this.files.filter(({ isUnsaved }) => isUnsaved));
  readonly isBrook = $derived(this.files.some(({ path }) => isBrookPath(path)));
  readonly texts = $derived(Object.fromEntries(this.files.map(({ path, text }) => [path, text])));

  /** The picked values that the file still offers. The other axes are left to the first case that fits. */
  readonly params: Params = $derived(
    Object.fromEntries(
      Object.entries(this.picked).filter(([id, value]) => this.inspection?.defaults[id]?.includes(value)),
    ),
  );

  readonly diagnostics: Diagnostic[] = $derived.by(() => {
    const problems = (this.inspection?.problems ?? []).map((problem) => ({ ...problem, severity: 'error' as const }));
    const followed = [...this.compiler.diagnostics, ...this.memoryCheck.diagnostics];
    const keyOf = ({ file, line, message }: Diagnostic): string => [file, line, message].join();
    return [...Map.groupBy([...problems, ...followed], keyOf).values()].map(([first]) => first);
  });

  constructor(opened: OpenedFile) {
    this.path = this.tab = opened.path;
    this.files = [EditorFile.of(opened)];
  }

  get subject(): Subject {
    return { file: this.path, edits: Object.fromEntries(this.unsaved.map(({ path, text }) => [path, text])) };
  }

  /** Reads the experiment as it stands here, and gives each file that it names a tab. */
  async inspect(): Promise<void> {
    const turn = (this.#inspections += 1);
    const { inspection, paths } = await call('inspect', this.subject);
    const added = await Promise.all(
      paths.filter((path) => !(path in this.texts)).map((path) => call('readFile', path)),
    );
    if (turn !== this.#inspections) return;
    // While the experiment has an error, its list of files is unknown, so every tab stays open.
    const stays = ({ path, isUnsaved }: EditorFile): boolean =>
      path === this.path || path === this.tab || isUnsaved || paths.includes(path) || inspection.problems.length > 0;
    const kept = this.files.filter(stays);
    if (added.length > 0 || kept.length < this.files.length) {
      this.files = [...kept, ...added.map((file) => EditorFile.of(file))];
    }
    // The form of arguments stays too, since the error may have been typed there.
    const isUnread = inspection.problems.length > 0 && inspection.arguments.length === 0;
    this.inspection = isUnread ? { ...inspection, arguments: this.inspection?.arguments ?? [] } : inspection;
    // A restored draft may include further files.
    if (added.some(({ draft }) => draft)) await this.inspect();
  }

  /** Keystrokes in one field all edit the text from before the first, so clearing the field loses no formatting. */
  setValue(keys: string[], value: ArgumentSpec | null): void {
    const [file, last, place] = [this.files[0], this.#lastFormEdit, keys.join('\n')];
    const before = last?.place === place && last.after === file.text ? last.before : file.text;
    this.#lastFormEdit = { place, before, after: setEntry(before, keys, value) };
    file.edit(this.#lastFormEdit.after);
  }

  /** Rereads the files before a run, since polling may lag and the run must use the text that is shown. */
  async refresh(): Promise<void> {
    await Promise.all(this.files.map(({ path }) => this.reread(path)));
  }

  /** A file without a tab may be data, or a source that was missing. */
  reread(path: string): Promise<void> {
    return attempt(() => this.files.find((file) => file.path === path)?.reread() ?? this.inspect());
  }

  /** A file that cannot be saved does not hold up the others. */
  async save(): Promise<void> {
    for (const file of this.unsaved.filter(({ conflict }) => !conflict)) await attempt(() => file.save());
    this.tab = this.files.find(({ conflict }) => conflict)?.path ?? this.tab;
  }
}
