// Mesa's two runtimes list no device unless they are told to, but every command would load them, which doubles its
// time. So only the tests that ask for them see them.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { SYSTEM_VENDORS, vendorFiles } from '../../app/backends/opencl/locate.ts';

export const MESA_FILES = { rusticl: join(SYSTEM_VENDORS, 'rusticl.icd'), clover: join(SYSTEM_VENDORS, 'mesa.icd') };

export function setup() {
  const all = vendorFiles(SYSTEM_VENDORS);
  const others = all.filter((file) => !Object.values(MESA_FILES).includes(file));
  if (others.length === all.length || process.env.OCL_ICD_VENDORS || process.env.RUSTICL_ENABLE) return;
  const folder = mkdtempSync(join(tmpdir(), 'weir-vendors-'));
  // The CUDA toolkit's loader appends a file's name as it is.
  process.env.OCL_ICD_VENDORS = `${folder}/`;
  for (const file of others) copyFileSync(file, join(folder, basename(file)));
  return () => rmSync(folder, { recursive: true, force: true });
}
