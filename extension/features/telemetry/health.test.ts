import { expect, onTestFinished, test } from 'vitest';
import { startReceiver } from '../../../e2e/servers/otlp';
import { secretFor, secretNameOf } from './credentials';
import { collectorChecks } from './health';
import { telemetrySettings } from './settings';

function examine(endpoint: string, stored = new Map<string, string>()) {
  const settings = telemetrySettings((name) => (name === 'telemetry.endpoint' ? endpoint : undefined));
  const store = { keys: async () => [...stored.keys()], get: async (name: string) => stored.get(name) };
  return collectorChecks(settings, store)[0]!.run(new AbortController().signal);
}

test('the collector gets the stored headers and no span, once, and a refusal is named', async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const owner = { kind: 'custom', origin: receiver.origin } as const;
  const stored = new Map([[secretNameOf(owner), secretFor(owner, 'x-key=open')]]);
  expect(await examine(receiver.origin, stored)).toMatchObject({ state: 'passed' });
  expect([receiver.requests[0]!.headers['x-key'], receiver.spans]).toEqual(['open', []]);

  receiver.faults.push({ status: 401 }, { status: 503 });
  for (const cause of ['Configure Telemetry Credentials', 'error 503'])
    expect(await examine(receiver.origin)).toMatchObject({ state: 'failed', summary: expect.stringContaining(cause) });
  expect(receiver.requests).toHaveLength(3);
});

test('a missing address is named', async () => {
  expect(await examine('')).toMatchObject({ state: 'failed', summary: expect.stringContaining('telemetry.endpoint') });
});
