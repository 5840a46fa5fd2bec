export interface MenuItem {
  label: string;
  hint?: string;
  /** Draws a line above the item. */
  startsGroup?: boolean;
  disabled?: boolean;
  perform: () => unknown;
}
