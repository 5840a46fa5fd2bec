import type { EditorState, StateEffect } from '@codemirror/state';
import { fileNameOf } from '../../../app/analysis/dimensions.ts';
import type { OpenedFile } from '../../../app/model/editor.ts';
import { call } from '../../state/bridge.ts';
import { attempt } from '../../state/toasts.svelte.ts';

const DRAFT_DELAY_MS = 150;

/** One file in the editor: its text here, what that started from, and what is on disk now. */
export class EditorFile {
  readonly path: string;
  readonly name: string;
  text = $state('');
  /** Null for a file that has never been saved. */
  #base = $state<string | null>(null);
  #disk = $state<string | null>(null);
  /** The caret, the undo history and the scroll, while another file shows. */
  parked?: { state: EditorState; scroll: StateEffect<unknown> };
  #draftTimer?: ReturnType<typeof setTimeout>;

  readonly isUnsaved = $derived(this.text !== this.#disk);
  /** Another program changed or removed the file, and taking its version would lose text. */
  readonly conflict = $derived(this.#disk === this.#base ? null : this.#disk === null ? 'removed' : 'changed');

  constructor({ path, text, draft }: OpenedFile) {
    this.path = path;
    this.name = fileNameOf(path);
    this.text = draft?.text ?? text ?? '';
    this.#base = draft ? draft.base : text;
    this.#meet(text);
  }

  get isOnDisk(): boolean {
    return this.#disk !== null;
  }

  edit(text: string): void {
    this.text = text;
    // Not restarted by each key, or steady typing would never be kept.
    this.#draftTimer ??= setTimeout(() => void this.keepDraft(), DRAFT_DELAY_MS);
  }

  keepDraft(): Promise<void> {
    clearTimeout(this.#draftTimer);
    this.#draftTimer = undefined;
    const draft = this.isUnsaved ? { text: this.text, base: this.#base } : null;
    return attempt(() => call('keepDraft', { path: this.path, draft }));
  }

  async reread(): Promise<void> {
    this.#meet((await call('readFile', this.path)).text);
    await this.keepDraft();
  }

  /** Refused, which raises the conflict, where the disk does not hold what the text started from. */
  async save(): Promise<void> {
    const { path, text } = this;
    const onDisk = await call('saveFile', { path, text, base: this.#base });
    if (onDisk === text) this.#base = text;
    this.#meet(onDisk);
    await this.keepDraft();
  }

  async overwrite(): Promise<void> {
    this.#base = this.#disk;
    await this.save();
  }

  /** The editor's Undo brings the text back. */
  async revert(): Promise<void> {
    this.text = this.#disk ?? this.text;
    this.#base = this.#disk;
    await this.keepDraft();
  }

  #meet(disk: string | null): void {
    this.#disk = disk;
    if (disk !== null && (this.text === this.#base || this.text === disk)) [this.text, this.#base] = [disk, disk];
  }
}
