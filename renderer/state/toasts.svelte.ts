import { messageOf } from '../../app/model/errors.ts';

export interface Toast {
  text: string;
  isError?: boolean;
  /** Until it is dismissed, as an error does. */
  stays?: boolean;
  action?: { label: string; perform: () => unknown };
}

const SHOWN_MS = { plain: 5000, withAction: 20_000 };
const MOST_SHOWN = 3;

class Toasts {
  shown = $state.raw<Toast[]>([]);

  show(toast: Toast): void {
    const others = this.shown.filter(({ text, action }) => action || text !== toast.text);
    this.shown = [...others, toast].slice(-MOST_SHOWN);
    if (!toast.isError && !toast.stays)
      setTimeout(() => this.dismiss(toast), toast.action ? SHOWN_MS.withAction : SHOWN_MS.plain);
  }

  dismiss(toast: Toast): void {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();

/** Does what the user asked for, and shows a toast if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    toasts.show({ text: messageOf(error), isError: true });
  }
}
