/** For an element that may vanish while it holds the focus, which would send Tab back to the sidebar. */
export function passFocusOn(element: HTMLElement): () => void {
  const main = element.closest('main');
  return () => {
    if (document.activeElement === document.body) main?.focus({ preventScroll: true });
  };
}
