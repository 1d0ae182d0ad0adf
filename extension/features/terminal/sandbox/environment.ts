import { anyOf } from './any-of';
import { withoutUrlLogins } from './logins';

const CREDENTIAL = anyOf(
  /(TOKEN|SECRET|PASSWORD|PASSWD|PASSPHRASE|CREDENTIAL)S?(?![A-Z])/,
  /(^|_)(AUTH|PASS|PAT|DSN|COOKIE|JWT|WEBHOOK)(_|$)/,
  /_PWD$/,
  /(_|API|ACCESS)KEY(_ID|_BASE)?$/,
  /(API|PRIVATE|SIGNING)_KEY/,
  /CONNECTION_?STRING/,
  /^(OP|BW)_SESSION/,
);
/** These lead to the machine's sockets, or to the editor. */
const MACHINE =
  /^(VSCODE_|SSH_|GPG_AGENT|DBUS_|DOCKER_HOST$|CONTAINER_HOST$|(WAYLAND_)?DISPLAY$|XAUTHORITY$|XDG_RUNTIME_DIR$|GIT_ASKPASS$|TMUX|WSL_INTEROP$|KRB5CCNAME$)/;
const PROXY = /_proxy$/i;

/** A command's environment without credentials. With the network, a proxy keeps the login that it needs. */
export function confinedEnvironment(env: Record<string, string>, network: boolean): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env)
      .filter(([name, value]) => !CREDENTIAL.test(name) && !MACHINE.test(name) && !value.includes('PRIVATE KEY-----'))
      // Without the network no proxy can be reached, and requests to the command's own loopback would be sent to it.
      .filter(([name]) => network || !PROXY.test(name))
      .map(([name, value]) => [name, PROXY.test(name) ? value : withoutUrlLogins(value)]),
  );
}
