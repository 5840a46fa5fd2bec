import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempHome } from '../support/cli.ts';

export const isLinux = process.platform === 'linux';
export const has = (program) => !spawnSync(program, ['--version']).error;

/** A new folder with these files. */
export function tree(files) {
  const root = tempHome();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: path.startsWith('bin/') ? 0o755 : 0o644 });
  }
  return root;
}

/** A driver that hands over to `library`, and needs a libhelper.so that the system's linker does not find. */
export function driverWithDependency(library) {
  const root = tree({
    'lib/helper.c': `const char *inner = ${JSON.stringify(library)};`,
    'driver/driver.c': `#include <dlfcn.h>
      extern const char *inner;
      void *clGetExtensionFunctionAddress(const char *name) {
        return ((void *(*)(const char *))dlsym(dlopen(inner, RTLD_NOW), "clGetExtensionFunctionAddress"))(name);
      }`,
  });
  const build = (...args) => execFileSync('gcc', ['-shared', '-fPIC', ...args], { cwd: root });
  build('lib/helper.c', '-o', 'lib/libhelper.so');
  build('driver/driver.c', '-o', 'driver/libdriver.so', '-Llib', '-lhelper', '-ldl');
  return { driver: join(root, 'driver/libdriver.so'), helperFolder: join(root, 'lib') };
}
