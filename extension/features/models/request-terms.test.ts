import { expect, test } from 'vitest';
import type { Effort, ProviderKind } from '../../../shared/models';
import type { Profile } from './profiles';
import { effortOf } from './request-terms';

const profileOf = (provider: ProviderKind, model: string, rest: Partial<Profile>) =>
  ({
    id: 'm',
    label: 'M',
    source: 'profile',
    effort: 'auto',
    server: { provider },
    settings: { model },
    ...rest,
  }) as Profile;

test.each<[ProviderKind, string, Partial<Profile>, Effort, boolean]>([
  ['ollama', 'llama3', { efforts: [], effort: 'high' }, 'high', true],
  ['ollama', 'gpt-oss', { efforts: ['auto', 'low'], effort: 'none' }, 'none', true],
  ['ollama', 'not-listed-yet', {}, 'high', false],
  ['anthropic', 'claude-opus-4-5', { source: 'discovered', efforts: ['auto', 'low'] }, 'max', true],
  ['anthropic', 'claude-opus-4-5', { source: 'discovered' }, 'max', false],
  ['anthropic', 'claude-next', { source: 'discovered' }, 'max', false],
  ['anthropic', 'claude-opus-4-5', {}, 'none', true],
])('for %s’s %s with %j, a preset’s effort %s is ruled out: %s', (provider, model, rest, effort, isRuledOut) => {
  const selection = { model: 'm', effort, preset: { name: 'Mine', model: 'm', effort } };
  const { value, problem } = effortOf(profileOf(provider, model, rest), selection, {});
  expect([value, problem !== undefined]).toEqual([effort, isRuledOut]);
});

test('a profile’s effort for a model that takes none comes to Auto, which is what a preset then saves', () => {
  expect(effortOf(profileOf('ollama', 'llama3', { efforts: [], effort: 'high' }), {}, {})).toEqual({
    value: 'auto',
    source: 'profile',
    note: 'This model takes no effort, so High is not sent.',
  });
});
