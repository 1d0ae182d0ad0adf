import { expect, it, vi } from 'vitest';
import manifest from '../../package.json';
import { followSettings, rawSetting, setting, settingSchemas } from './settings';

const inspect = vi.hoisted(() => vi.fn(() => ({ defaultValue: 'default', workspaceValue: 'from the workspace' })));
const onDidChangeConfiguration = vi.hoisted(() => vi.fn());

vi.mock('vscode', () => ({
  workspace: {
    onDidChangeConfiguration,
    getConfiguration: () => ({
      get: () => 'from the workspace',
      inspect,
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
    'outrigger.chat.sendKey',
    'outrigger.showTokenCounts',
    'outrigger.audioNotifications',
    'outrigger.instructions.maxCharacters',
  ]);
  expect(declaredOpen).toEqual(readOpen);
});

it.each([
  [{ globalRemoteValue: 'remote', globalValue: 'remote' }, 'default'],
  [{ globalLocalValue: 'own', globalRemoteValue: 'remote', globalValue: 'remote' }, 'own'],
  [{ globalValue: 'own, from the default profile' }, 'own, from the default profile'],
])('takes nothing from a remote’s settings, which a dev container’s file writes: %j', (values, expected) => {
  inspect.mockReturnValueOnce({ defaultValue: 'default', ...values });
  expect(rawSetting('toolApprovalMode')).toBe(expected);
});

it('asks the editor for a setting once, and again after a change', () => {
  followSettings();
  inspect.mockClear().mockReturnValueOnce({ globalValue: 5 });
  expect([setting('agent.maxSteps'), setting('agent.maxSteps')]).toEqual([5, 5]);
  expect(inspect).toHaveBeenCalledOnce();

  inspect.mockReturnValueOnce({ globalValue: 7 });
  onDidChangeConfiguration.mock.lastCall[0]();
  expect(setting('agent.maxSteps')).toBe(7);
});

it('takes null for a value, which turns a temperature off', () => {
  inspect.mockReturnValueOnce({ defaultValue: 0.1, globalLocalValue: null, globalValue: null });
  expect(setting('ollama.temperature')).toBeNull();
});

it.each(['disabledTools', 'readOnlyTools', 'rules', 'skillsPaths'])('reads one text in %s as a list of it', (name) => {
  expect(settingSchemas[name].parse('terminal')).toEqual(['terminal']);
});
