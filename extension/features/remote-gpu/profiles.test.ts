import { expect, it } from 'vitest';
import { endpointOf, parseProfile, readProfiles, withoutProfile, withProfile } from './profiles';

const entry = { id: 'gpu', host: 'gpu.test', username: 'ada' };

it('fills in the defaults, and keeps nothing that is not part of a profile', () => {
  expect(parseProfile({ ...entry, host: ' GPU.test ', keyFile: 'unused', password: 'secret' })).toStrictEqual({
    ...entry,
    port: 22,
    auth: 'agent',
    ollamaPort: 11434,
  });
});

it('names a server by a valid address, whatever its user and host', () => {
  const endpoint = endpointOf(parseProfile({ ...entry, host: '[::1]', username: 'ada@corp/x' }));
  expect(endpoint).toBe('ssh://ada%40corp%2Fx@[::1]:22/11434');
  expect(new URL(endpoint).host).toBe('[::1]:22');
});

it.each([
  [{ id: '', host: '' }, 'The host is missing.'],
  [{ host: 'ada@gpu.test' }, 'no user, port or scheme'],
  [{ host: 'gpu.test:22' }, 'no user, port or scheme'],
  [{ username: undefined }, 'The user is missing.'],
  [{ id: 'two\nlines' }, 'The name must be one short line.'],
  [{ port: '22' }, 'The SSH port must be a whole number'],
  [{ ollamaPort: 70_000 }, 'The Ollama port must be a whole number'],
  [{ auth: 'magic' }, '"agent", "key" or "password"'],
  [{ auth: 'key' }, 'must be a full path'],
  [{ auth: 'key', keyFile: 'keys/id' }, 'must be a full path'],
])('refuses %j', (mistake, message) => {
  expect(() => parseProfile({ ...entry, ...mistake })).toThrow(message);
});

it('explains each broken entry, and uses the rest', () => {
  const { profiles, problems } = readProfiles([null, entry, entry, { ...entry, id: 'old', port: 0 }]);
  expect(profiles.map(({ id }) => id)).toEqual(['gpu']);
  expect(problems).toEqual([
    expect.stringMatching(/^Entry 1 .* must be an object/),
    expect.stringMatching(/^"gpu" .* An earlier host has this name/),
    expect.stringMatching(/^"old" .* The SSH port/),
  ]);
  expect(readProfiles({}).problems).toEqual([expect.stringContaining('must be a list')]);
});

it('changes one entry, and loses none that is broken', () => {
  const broken = { id: 'gpu', host: 5 };
  const renamed = parseProfile({ ...entry, id: 'new' });
  expect(withProfile([broken, entry, null], renamed, 'gpu')).toEqual([broken, renamed, null]);
  expect(withProfile([broken, entry], renamed)).toEqual([broken, entry, renamed]);
  expect(withoutProfile([broken, entry, null], 'gpu')).toEqual([broken, null]);
  expect(() => withProfile([entry], parseProfile(entry))).toThrow('Another host is named "gpu".');
  expect(() => withProfile({ gpu: entry }, renamed)).toThrow('must be a list');
});
