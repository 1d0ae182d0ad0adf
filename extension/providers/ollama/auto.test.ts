import { expect, test } from 'vitest';
import type { InstalledModel } from '../../../shared/ollama';
import { chooseAuto } from './auto';

const model = (name: string, parameters: string | undefined, ...more: string[]): InstalledModel => ({
  name,
  parameters,
  capabilities: ['completion', ...more],
  canChat: true,
  isCloud: false,
});

const bestFirst = [
  model('balanced', '14.8B', 'tools'),
  model('smaller', '7.6B', 'tools'),
  model('thinker', '8.2B', 'tools', 'thinking'),
  model('huge', '70.6B', 'tools'),
  model('tiny-coder', '1.5B', 'tools'),
  model('tinier', '494.03M', 'tools'),
  model('no-tools', '12.2B'),
  model('no-size', undefined),
  { ...model('unreadable', '12B'), capabilities: undefined },
];

test.each(bestFirst.map(({ name }, index) => [name, index] as const))('%s beats all after it', (name, index) => {
  const rest = bestFirst.slice(index);
  expect([chooseAuto(rest)?.name, chooseAuto(rest.toReversed())?.name]).toEqual([name, name]);
});
