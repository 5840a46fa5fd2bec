/** What Weir needs of its two native modules on Linux for x86-64, by package. */
export const NATIVE_FILES = {
  koffi: [
    ...['package.json', 'LICENSE.txt', 'index.js', 'index.cjs'],
    ...['index.js', 'index.cjs', 'src/static.js', 'src/static.cjs', 'src/trampolines.cjs'].map(
      (file) => `src/koffi/${file}`,
    ),
  ],
  '@koromix/koffi-linux-x64': ['package.json', 'index.js', 'linux_x64'],
  'better-sqlite3': ['package.json', 'LICENSE', 'lib', 'prebuilds/linux-x64.node'],
};
