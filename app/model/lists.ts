/** For what a file may give as one value or as several. */
export function asList<T>(given: T | T[] | null | undefined): T[] {
  return given == null ? [] : Array.isArray(given) ? given : [given];
}
