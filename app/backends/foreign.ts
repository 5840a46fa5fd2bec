// The C types of a driver's functions, as koffi names them, and the TypeScript types that follow from them.

export type Handle = bigint;

export const P = 'void *';
export const TEXT = 'const char *';
export const TEXTS = 'const char **';

interface Values {
  [P]: Handle | ArrayBufferView | null;
  [TEXT]: string;
  [TEXTS]: string[];
  uintptr_t: Handle | 0;
}

export type Arguments<Types extends readonly string[]> = {
  [At in keyof Types]: Types[At] extends keyof Values ? Values[Types[At]] : number;
};
