import { deviceLabel, type Device } from '../model/devices/device.ts';
import { HostError } from '../model/devices/remote.ts';
import type { Result } from '../model/results/result.ts';
import type { Database } from './database.ts';
import { storeText } from './texts.ts';
import { replaceCase } from './write.ts';

export function readFingerprint(db: Database, run: number): string | null {
  return db.all<{ fingerprint: string | null }>('SELECT fingerprint FROM runs WHERE key = ?', run)[0].fingerprint;
}

/** Makes a run running again, with these cases not yet reached. The caller holds its claim. */
export function reopenCases(db: Database, run: number, cases: Result[]): void {
  db.write(() => {
    db.run("UPDATE runs SET state = 'running', finished_at = NULL WHERE key = ?", run);
    for (const result of cases) replaceCase(db, run, result);
  });
}

/** Records the driver that is about to measure. Times from two drivers must not pass for those of one. */
export function confirmDevice(db: Database, run: number, device: Device): void {
  const { id, driver } = device;
  const [before] = db.all<Pick<Device, 'driver'>>(
    'SELECT driver FROM run_devices WHERE run = ? AND device_id = ?',
    run,
    id,
  );
  if (before.driver === driver) return;
  const timed =
    "SELECT 1 FROM results JOIN cases ON case_key = cases.key WHERE run = ? AND device_id = ? AND status = 'ok'";
  if (db.get(timed, run, id))
    throw new HostError(`The driver of ${deviceLabel(device)} was ${before.driver} and is now ${driver}. Run it anew.`);
  db.run(
    `UPDATE run_devices SET driver = ?, description = ? WHERE run = ? AND device_id = ?`,
    ...[driver, storeText(db, JSON.stringify(device)), run, id],
  );
}
