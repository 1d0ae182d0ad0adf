import { expect, it } from 'vitest';
import { destinationsIn } from './destinations';

it('gives each artifact a path of its own', () => {
  const artifacts = ['a.csv', 'a-2.csv', 'A.csv', '.env', '.env', 'b', 'b'].map((name) => ({ id: name, name }));
  expect(destinationsIn('out/', artifacts).map(({ workspacePath }) => workspacePath)).toEqual(
    ['a.csv', 'a-2.csv', 'A-3.csv', '.env', '.env-2', 'b', 'b-2'].map((name) => `out/${name}`),
  );
});
