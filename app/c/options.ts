// The `-D` and `-U` among a compiler's options.

export interface MacroOption {
  name: string;
  /** Null for `-U`. */
  value: string | null;
}

/** As an OpenCL driver splits them, with `-D NAME` as one option. */
export function splitOptions(options: string[]): string[] {
  return options.join(' ').match(/-[DUI]\s*\S+|\S+/g) ?? [];
}

export function macroOption(option: string): MacroOption | undefined {
  const [, verb, name, value = '1'] = /^-([DU])\s*([^=]+)(?:=(.*))?$/s.exec(option) ?? [];
  return verb ? { name, value: verb === 'D' ? value : null } : undefined;
}

/** The macros that a source starts with. */
export function macrosAfter(options: string[], predefined: Record<string, string> = {}): Record<string, string> {
  const macros = new Map(Object.entries(predefined));
  for (const { name, value } of options.flatMap((option) => macroOption(option) ?? [])) {
    if (value === null) macros.delete(name);
    else macros.set(name, value);
  }
  return Object.fromEntries(macros);
}
