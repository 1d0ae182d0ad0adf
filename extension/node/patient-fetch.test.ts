import { Agent, getGlobalDispatcher, setGlobalDispatcher } from 'undici';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { setTransport } from '../providers/http/transport';
import { protocols, setUp } from '../providers/testing/harness';
import { patientFetch } from './patient-fetch';

const pauses = [
  ['the headers', ''],
  ['a pause in the body', 'Slow but'],
];

/** As VS Code does, this puts a dispatcher of its own under every `fetch`. It has no patience at all. */
function useHastyDispatcher(): void {
  const usual = getGlobalDispatcher();
  setGlobalDispatcher(new Agent({ headersTimeout: 1, bodyTimeout: 1 }));
  setTransport(patientFetch);
  onTestFinished(() => {
    setGlobalDispatcher(usual);
    setTransport(undefined);
  });
}

describe.each(pauses)('%s', (_, holdAfter) => {
  test('outlasts the dispatcher’s limit, which still holds for other requests', async () => {
    useHastyDispatcher();
    const [ours, theirs] = [await setUp('ollama'), await setUp('ollama')];
    const slow = ours.server.reply({ text: 'Slow but sure', holdAfter });
    const answer = ours.ask();
    await slow.held;

    theirs.server.reply({ text: 'Slow but sure', holdAfter });
    const body = JSON.stringify({ model: 'm', stream: true, messages: [{ role: 'user', content: 'Hi' }] });
    const other = fetch(`${theirs.server.origin}/api/chat`, { method: 'POST', body }).then((reply) => reply.text());
    await expect(other).rejects.toMatchObject({ cause: { code: expect.stringMatching(/_TIMEOUT$/) } });

    slow.release();
    expect((await answer).answer).toBe('Slow but sure');
  });

  test.each(protocols)('outlasts the timers of the %s SDK', async (protocol) => {
    const { server, ask } = await setUp(protocol);
    useHastyDispatcher();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const slow = server.reply({ text: 'Slow but sure', holdAfter });
    const answer = ask();
    await slow.held;
    await vi.advanceTimersByTimeAsync(3_600_000);
    vi.useRealTimers();
    slow.release();
    expect((await answer).answer).toBe('Slow but sure');
  });

  test('ends at once on Stop', async () => {
    useHastyDispatcher();
    const { server, ask } = await setUp('ollama');
    const slow = server.reply({ text: 'Slow but sure', holdAfter });
    const stop = new AbortController();
    const answer = ask({}, stop.signal);
    await slow.held;
    stop.abort(new Error('Stopped'));
    await expect(answer).rejects.toThrow('Stopped');
    await slow.hungUp;
  });
});
