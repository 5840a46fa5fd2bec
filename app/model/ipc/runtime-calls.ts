import { z } from 'zod';
import {
  PRODUCT_IDS,
  type Diagnosis,
  type InstallProgress,
  type Licence,
  type RuntimeStatus,
} from '../devices/runtimes.ts';

const nothing = z.undefined();
const name = z.string().max(200);

export const runtimePayloadSchemas = {
  runtimes: nothing,
  intelLicence: nothing,
  /** `acceptedVersion` is that of the licence which the user was shown and agreed to. */
  installRuntime: z.object({ product: z.enum(PRODUCT_IDS), acceptedVersion: name.optional() }),
  installProgress: nothing,
  cancelInstall: nothing,
  chooseRuntimeLibrary: nothing,
  /** Of the library that was chosen last: the window never names a file to load. */
  addRuntimeLibrary: z.object({ name, settings: z.array(z.string().max(10_000)).max(100) }),
  removeRuntime: name,
};

export interface RuntimeAnswers {
  runtimes: { statuses: RuntimeStatus[]; diagnoses: Diagnosis[] };
  intelLicence: Licence;
  installRuntime: RuntimeStatus;
  installProgress: InstallProgress | null;
  /** Its path, or null where the user dismissed the dialog. */
  chooseRuntimeLibrary: string | null;
  addRuntimeLibrary: RuntimeStatus;
}
