import fc from 'fast-check';
import { expect, test } from 'vitest';
import { called } from './testing/harness';
import { createCallMapper, idFormats } from './wire-calls';

test.each(Object.values(idFormats))('ids are unique, match %s, and stay as the history grows', (format) => {
  const mapped = (ids: string[]) =>
    called(...ids.map((id) => ({ id })))
      .calls.map(createCallMapper(format))
      .map(({ id }) => id);
  const ids = fc.array(fc.oneof(fc.string(), fc.constantFrom('', 'a', 'call00000', 'call00001', 'functions.ls:0')));
  const property = fc.property(ids, ids, (earlier, later) => {
    const all = mapped([...earlier, ...later]);
    expect(all.filter((id) => !format.test(id))).toEqual([]);
    expect(new Set(all).size).toBe(all.length);
    expect(all.slice(0, earlier.length)).toEqual(mapped(earlier));
  });
  fc.assert(property, { seed: 1 });
});
