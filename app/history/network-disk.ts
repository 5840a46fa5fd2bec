import { realpathSync, statfsSync } from 'node:fs';
import { unlessThrown } from '../model/errors.ts';

/** Linux's `statfs` types of the file systems that several machines may mount. */
const SHARED_TYPES = new Set<number>(
  Object.values({
    ...{ nfs: 0x6969, smb: 0x517b, cifs: 0xff534d42, smb2: 0xfe534d42, openAfs: 0x5346414f, afs: 0x6b414653 },
    ...{ lustre: 0x0bd00bd0, gpfs: 0x47504653, beegfs: 0x19830326, ceph: 0x00c36400, panfs: 0xaad7aaea },
    ...{ weka: 0x18031977, orangefs: 0x20030528, gfs2: 0x01161970, ocfs2: 0x7461636f, stornext: 0xbeefdead },
    // The folders that a virtual machine shares with its host.
    ...{ plan9: 0x01021997, virtualBox: 0x786f4256, vmware: 0xbacbacbc, parallels: 0x7c7c6673 },
    // sshfs, GlusterFS, DAOS and virtiofs. A local disk that is taken for one of them is only slower.
    fuse: 0x65735546,
  }),
);

function isShared(folder: string): boolean {
  // A mapped drive resolves to its share.
  if (process.platform === 'win32') return realpathSync.native(folder).startsWith('\\\\');
  const { type } = statfsSync(folder);
  // Other systems number their file systems as they load them, so only that of the root is known to be local.
  return process.platform === 'linux' ? SHARED_TYPES.has(type >>> 0) : type !== statfsSync('/').type;
}

/** Whether other machines may use this folder too. `WEIR_NETWORK_DISK=1` says so of a file system that is not known. */
export function isOnNetworkDisk(folder: string): boolean {
  return process.env.WEIR_NETWORK_DISK === '1' || unlessThrown(() => isShared(folder), false);
}
