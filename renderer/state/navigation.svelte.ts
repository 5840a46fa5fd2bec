import { dialogs } from './dialogs.svelte.ts';

type View =
  | { name: 'home' | 'setup' | 'history' | 'devices' | 'editor' | 'capture' }
  | { name: 'run' | 'trend'; runId: string }
  | { name: 'compare'; runIds?: string[] };

const TRAIL_LENGTH = 50;

class Navigation {
  view = $state.raw<View>({ name: 'home' });
  #trail: View[] = [];

  go(view: View): void {
    if (JSON.stringify(view) === JSON.stringify(this.view) || !dialogs.mayLeave()) return;
    this.#trail = [...this.#trail, this.view].slice(-TRAIL_LENGTH);
    this.view = view;
  }

  back(): void {
    if (dialogs.mayLeave()) this.view = this.#trail.pop() ?? this.view;
  }
}

export const navigation = new Navigation();
