// What `sh` runs on the other machine. It needs only tar, gzip and the core utilities.
import { shellQuote } from '../../model/command-line.ts';
import type { HostSettings } from '../../model/devices/remote.ts';
import { MARK } from './channel.ts';

const DEFAULT_FOLDER = '~/.cache/weir/remote';

/** Quotes a path so that `~/` is the remote home folder, and a leading dash is not read as an option. */
function pathWord(path: string): string {
  const inHome = /^~(?:\/(.*))?$/s.exec(path);
  if (inHome) return `"$HOME"/${shellQuote(inHome[1] ?? '')}`;
  return path.startsWith('/') ? shellQuote(path) : `"$PWD"/${shellQuote(path)}`;
}

/** `fields` continues a JSON object, with `%s` for the value. */
function say(type: string, fields = '', value = ''): string {
  return `printf '\\n${MARK}{"type":"${type}"${fields}}\\n' ${value}`;
}

function preamble({ folder = DEFAULT_FOLDER, setup }: HostSettings): string {
  return `
    folder=${pathWord(folder)}
    ${say('system', ',"system":"%s"', '"$(uname -sm)"')}
    ${setup ? `eval ${shellQuote(setup)} </dev/null >&2 || exit` : ''}`;
}

const ENTER = 'mkdir -p "$folder" && cd "$folder" || exit';

/** Starts the relay, or names the parts that are missing. */
export function relayScript(host: HostSettings, parts: { node: string; weir: string }, silence: number): string {
  return `${preamble(host)}
    [ "$(uname -sm)" = 'Linux x86_64' ] || exit
    ${ENTER}
    needs=
    for part in ${parts.node} ${parts.weir}; do [ -d $part ] || needs="$needs $part"; done
    [ -z "$needs" ] && exec ./${parts.node}/node ${parts.weir}/dist/cli.js relay ${silence}
    ${say('needs', ',"parts":"%s"', '"$needs"')}`;
}

export function ownRelayScript(host: HostSettings, weir: string, silence: number): string {
  return `weir=${weir.includes('/') ? pathWord(weir) : shellQuote(weir)}
    ${preamble(host)}
    ${ENTER}
    exec "$weir" relay ${silence}`;
}

/** Unpacks under a temporary name and then renames. If another Weir got there first, its copy is identical. */
export function storeScript(host: HostSettings, part: string): string {
  return `${preamble(host)}
    ${ENTER}
    partial=$(mktemp -d .partial-XXXXXX) || exit
    trap 'rm -rf "$partial"' EXIT
    trap 'exit 1' HUP PIPE TERM
    ${say('send')}
    tar -xmzf - -C "$partial" || exit
    mv -T "$partial" ${part} || [ -d ${part} ] || exit
    ${say('stored')}`;
}
