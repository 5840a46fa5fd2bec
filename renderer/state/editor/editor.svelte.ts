import { fileNameOf } from '../../../app/model/format.ts';
import { call } from '../bridge.ts';
import { navigation } from '../navigation.svelte.ts';
import { attempt, toasts } from '../toasts.svelte.ts';
import { Project } from './project.svelte.ts';

/** What the editor has open. It outlives the view. Opening never runs anything. */
class Editor {
  project = $state.raw<Project>();

  open(path: string): Promise<void> {
    return this.#openFrom(() => Promise.resolve(path));
  }

  choose(): Promise<void> {
    return this.#openFrom(() => call('chooseExperiment'));
  }

  create(): Promise<void> {
    return this.#openFrom(() => call('createExperiment'));
  }

  copyExample(id: string): Promise<void> {
    return this.#openFrom(() => call('copyExample', id));
  }

  /** Turns what was assumed about a bare kernel into an experiment file beside it. */
  writeProposal({ subject }: Project): Promise<void> {
    return this.#openFrom(() => call('writeProposal', subject));
  }

  /** The file of an earlier run. */
  openRun(runId: string): Promise<void> {
    return this.#openFrom(() => call('experimentOfRun', runId));
  }

  /** Unsaved text is kept for the next time that its file opens. */
  close(): void {
    this.project = undefined;
  }

  offerUnsavedText(): Promise<void> {
    return attempt(async () => {
      const path = (await call('recentFiles')).find(({ hasUnsavedText }) => hasUnsavedText)?.path;
      if (!path) return;
      const action = { label: 'Open', perform: () => this.open(path) };
      toasts.show({ text: `Unsaved text of ${fileNameOf(path)} was kept.`, action });
    });
  }

  #openFrom(locate: () => Promise<string | null>): Promise<void> {
    return attempt(async () => {
      const path = await locate();
      if (path === null) return;
      if (path !== this.project?.path) {
        const project = new Project(await call('openExperiment', path));
        await attempt(() => project.inspect());
        this.project = project;
      }
      navigation.go({ name: 'editor' });
    });
  }
}

export const editor = new Editor();
