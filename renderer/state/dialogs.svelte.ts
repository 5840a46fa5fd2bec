interface OpenDialog {
  element: HTMLDialogElement;
  /** False where leaving would lose typed text. The dialog then says so. */
  mayLeave: () => boolean;
}

/** The open dialogs, the topmost last. */
class Dialogs {
  #open = $state.raw<OpenDialog[]>([]);
  top = $derived(this.#open.at(-1)?.element);

  /** Gives the function that takes it out again. */
  add(dialog: OpenDialog): () => void {
    this.#open = [...this.#open, dialog];
    return () => (this.#open = this.#open.filter((other) => other !== dialog));
  }

  mayLeave(): boolean {
    return this.#open.every((dialog) => dialog.mayLeave());
  }
}

export const dialogs = new Dialogs();
