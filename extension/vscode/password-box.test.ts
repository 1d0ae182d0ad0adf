import { expect, test, vi } from 'vitest';
import { askPassword } from './password-box';

const showInputBox = vi.hoisted(() => vi.fn((_, token) => token.cancelled));

vi.mock('vscode', () => ({
  window: { showInputBox },
  CancellationTokenSource: class {
    cancel?: (answer?: undefined) => void;
    token = { cancelled: new Promise((resolve) => (this.cancel = resolve)) };
    dispose() {}
  },
}));

test('Stop closes a password box, and none opens after it', async () => {
  const stop = new AbortController();
  const asked = askPassword({ title: 'Key' }, stop.signal);
  stop.abort();
  expect(await asked).toBeUndefined();
  expect(await askPassword({ title: 'Another' }, stop.signal)).toBeUndefined();
  expect(showInputBox.mock.calls.map(([box]) => box)).toEqual([{ title: 'Key', password: true, ignoreFocusOut: true }]);
});
