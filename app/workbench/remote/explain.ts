import { printedCommand } from '../../model/command-line.ts';
import type { HostSettings } from '../../model/devices/remote.ts';
import { hint } from '../../model/hint.ts';

interface End {
  status: number | null;
  /** The last of what `ssh` and the other machine wrote to standard error. */
  errors: string;
  hasAnswered: boolean;
}

/** `ssh` exits with this for its own failures, and with the command's status otherwise. */
const SSH_FAILED = 255;
const NOT_FOUND = 127;

export function routeFlags({ port, sshConfig }: HostSettings): string[] {
  return [...(sshConfig ? ['-F', sshConfig] : []), ...(port ? ['-p', String(port)] : [])];
}

/** Why a connection ended, and what to do about it. */
export function explainEnd(
  host: HostSettings,
  { status, errors, hasAnswered }: End,
): [reason: string, advice?: string] {
  const { name } = host;
  const login = printedCommand(['ssh', ...routeFlags(host), host.destination]);
  const lines = errors.split(/\r?\n/).filter((line) => line.trim());
  const said = lines.length > 0 ? ` (${lines.slice(-2).join(' ').slice(0, 400).replace(/\.$/, '')})` : '';

  if (/No space left|quota exceeded|File too large|Wrote only/i.test(errors))
    return [
      `The disk of ${name} is full${said}.`,
      `Free 150 MB there, or add the host again with ${hint('--folder', 'a folder')} on another disk.`,
    ];
  if (status === SSH_FAILED || status === null) {
    if (hasAnswered) return [`The connection to ${name} was lost${said}.`];
    if (/IDENTIFICATION HAS CHANGED/.test(errors))
      return [
        `The host key of ${name} has changed, so Weir did not log in.`,
        `Ask its administrator why; ${hint(`"${login}" names the old key`, 'the old key is in your known_hosts file')}.`,
      ];
    if (/Host key verification failed/.test(errors))
      return [
        `The host key of ${name} is not known.`,
        hint(
          `Run "${login}" once, and accept the key if its fingerprint is right.`,
          'Weir logs in only where your SSH client has accepted the key, which it offers to do at the first login.',
        ),
      ];
    if (/Permission denied \(|Too many authentication/.test(errors))
      return [
        `${name} refused the login${said}.`,
        `Weir cannot type a password or a passphrase: ${hint(`"${login}" must work without one. Use ssh-copy-id or ssh-add.`, 'the host must know your public key, and a key with a passphrase must be in your SSH agent.')}`,
      ];
    return [`Cannot reach ${name}${said}.`, `Check its address and the network${hint(`, and try "${login}"`)}.`];
  }
  if (/GLIBC/.test(errors))
    return [
      `The C library of ${name} is too old for Weir's Node${said}.`,
      hint('Install Weir there and add the host with --weir PATH.'),
    ];
  if (/^mk(dir|temp):|cd: /m.test(errors))
    return [`Cannot write on ${name}${said}.`, `Add the host with ${hint('--folder and ')}a folder of yours.`];
  if (host.setup && /\beval: /.test(errors))
    return [
      `The set-up line failed on ${name}${said}.`,
      hint(
        '--setup runs in a bare sh, so "module" needs ". /etc/profile;" before it.',
        'It runs in a bare shell, which has not read /etc/profile.',
      ),
    ];
  if (host.weir && status === NOT_FOUND)
    return [
      `${name} has no Weir at ${host.weir}${said}.`,
      `${hint('Correct --weir, or leave it out', 'Remove the host and add it again,')} and Weir copies itself.`,
    ];
  return [`Weir stopped on ${name} with exit status ${status}${said}.`];
}
