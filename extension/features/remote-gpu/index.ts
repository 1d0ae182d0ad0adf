import type { SlashCommandInfo } from '../../../shared/chats';
import type { Feature } from '../../core/feature';

export const REMOTE_COMMAND: SlashCommandInfo = {
  name: 'remote',
  description: 'Use the models of a GPU host over SSH',
  argumentHint: '[host]',
};

function refuse(): never {
  throw new Error(
    'Outrigger cannot use SSH here, because it runs in the browser. Use VS Code on a desktop or a remote.',
  );
}

/** On a host without sockets. */
export const noRemoteFeature: Feature = {
  slashCommands: [{ ...REMOTE_COMMAND, run: refuse }],
  commands: {
    'outrigger.configureRemoteHost': refuse,
    'outrigger.connectRemoteHost': refuse,
    'outrigger.disconnectRemoteHost': refuse,
  },
};
