import { expect, it, vi } from 'vitest';
import manifest from '../../package.json';
import { rawSetting } from './settings';

vi.mock('vscode', () => ({
  workspace: {
    getConfiguration: () => ({
      get: () => 'from the workspace',
      inspect: () => ({ defaultValue: 'default', workspaceValue: 'from the workspace' }),
    }),
  },
}));

it('takes from a workspace only the harmless settings, and the manifest agrees', () => {
  const settings = manifest.contributes.configuration.flatMap(({ properties }) => Object.entries(properties));
  const declaredOpen = settings.filter(([, { scope }]) => scope !== 'application').map(([key]) => key);
  const readOpen = settings
    .map(([key]) => key)
    .filter((key) => rawSetting(key.replace('outrigger.', '')) !== 'default');
  expect(readOpen).toEqual([
    'outrigger.instructions.maxCharacters',
    'outrigger.chat.sendKey',
    'outrigger.audioNotifications',
  ]);
  expect(declaredOpen).toEqual(readOpen);
});
