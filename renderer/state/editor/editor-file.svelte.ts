import type { EditorState, StateEffect } from '@codemirror/state';
import { SvelteMap } from 'svelte/reactivity';
import { fileNameOf } from '../../../app/model/format.ts';
import type { OpenedFile } from '../../../app/model/experiments/editor.ts';
import { call } from '../bridge.ts';
import { attempt, toasts } from '../toasts.svelte.ts';

const files = new SvelteMap<string, EditorFile>();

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
  #saving: Promise<unknown> = Promise.resolve();

  readonly isUnsaved = $derived(this.text !== this.#disk);
  /** Another program changed or removed the file, and taking its version would lose text. */
  readonly conflict = $derived(this.#disk === this.#base ? null : this.#disk === null ? 'removed' : 'changed');

  /** A file has one text and one undo history, whichever experiment names it and however often it is opened. */
  static of(opened: OpenedFile): EditorFile {
    const file = files.get(opened.path) ?? new EditorFile(opened);
    files.set(opened.path, file);
    file.#setDiskText(opened.text);
    return file;
  }

  private constructor({ path, text, draft }: OpenedFile) {
    this.path = path;
    this.name = fileNameOf(path);
    this.text = draft?.text ?? text ?? '';
    this.#base = draft ? draft.base : text;
  }

  get isOnDisk(): boolean {
    return this.#disk !== null;
  }

  get diskText(): string | null {
    return this.#disk;
  }

  edit(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.#keepDraft();
  }

  async reread(): Promise<void> {
    this.#setDiskText((await call('readFile', this.path)).text);
  }

  /** Saves are queued, since each compares the disk with what the previous one wrote. */
  save(asUtf8 = false): Promise<void> {
    const saved = this.#saving.then(() => this.#write(asUtf8));
    this.#saving = saved.catch(() => {});
    return saved;
  }

  async overwrite(): Promise<void> {
    this.#base = this.#disk;
    await this.save();
  }

  /** Takes the text on disk. Undo can bring the discarded text back. */
  revert(): void {
    this.text = this.#disk ?? this.text;
    this.#base = this.#disk;
    this.#keepDraft();
  }

  /** `saved` is safe in another file, so it is no longer unsaved here, even if this one has gone from the disk. */
  handOver(saved: string): void {
    if (this.text !== saved) return;
    this.#disk ??= this.text;
    this.revert();
  }

  /** If the file has changed on disk since it was read, nothing is written and `conflict` is set. */
  async #write(asUtf8: boolean): Promise<void> {
    const { path, text } = this;
    const { onDisk, unencodable } = await call('saveFile', { path, text, base: this.#base, asUtf8 });
    if (onDisk === text) this.#base = text;
    this.#setDiskText(onDisk);
    if (!unencodable) return;
    toasts.show({
      text: `${this.name} is not UTF-8, and its encoding has no "${unencodable.character}" (line ${unencodable.line}). It was not saved.`,
      isError: true,
      action: { label: 'Save as UTF-8', perform: () => attempt(() => this.save(true)) },
    });
  }

  /** The text here follows the disk, unless it has unsaved changes. */
  #setDiskText(disk: string | null): void {
    this.#disk = disk;
    if (disk !== null && (this.text === this.#base || this.text === disk)) [this.text, this.#base] = [disk, disk];
    this.#keepDraft();
  }

  /** Sent without delay, since a crash of the page would lose a draft that was still waiting here. */
  #keepDraft(): void {
    const draft = this.isUnsaved ? { text: this.text, base: this.#base } : null;
    void attempt(() => call('keepDraft', { path: this.path, draft }));
  }
}
