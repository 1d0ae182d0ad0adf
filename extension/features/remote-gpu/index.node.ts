import type { ExtensionContext } from 'vscode';
import type { Feature } from '../../core/feature';
import { REMOTE_COMMAND } from '.';
import type { Remote, RemoteParts } from './commands.node';

export function remoteFeature(context: ExtensionContext, parts: RemoteParts): Feature {
  let loaded: Promise<Remote> | undefined;
  const remote = () => (loaded ??= import('./commands.node').then(({ startRemote }) => startRemote(context, parts)));
  const dialog = { name: 'remote' };
  return {
    handlers: {
      'remote/list': async () => (await remote()).hosts.list(),
      'remote/save': async ({ entry, replaces }) => (await remote()).hosts.save(entry, replaces),
      'remote/remove': async ({ id }) => (await remote()).hosts.remove(id),
      'remote/connect': async ({ id }) => void (await (await remote()).hosts.connect(id)),
      'remote/disconnect': async ({ id }) => (await remote()).hosts.disconnect(id),
      'remote/forget-key': async ({ id }) => (await remote()).hosts.forgetKey(id),
    },
    slashCommands: [
      {
        ...REMOTE_COMMAND,
        run: async ({ text, view }) =>
          text.trim() ? (await remote()).connectNamed(text.trim()) : view.notify('view/open-dialog', dialog),
      },
    ],
    commands: {
      'outrigger.configureRemoteHost': () => parts.views.active().reveal('view/open-dialog', dialog),
      'outrigger.connectRemoteHost': async () => (await remote()).chooseAndConnect(),
      'outrigger.disconnectRemoteHost': async () => (await remote()).chooseAndDisconnect(),
    },
  };
}
