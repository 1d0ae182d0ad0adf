import { expect, settingsFor, test } from '../specs/support/chat';
import { takeTracedTurn } from '../specs/support/telemetry';
import { startCollector } from './collector';

test('the real OpenTelemetry Collector gets a nested trace', async ({ launch, startServer }) => {
  const collector = await startCollector();
  try {
    const server = await startServer();
    const vscode = await launch({
      files: { '.env': 'A=1' },
      settings: {
        ...settingsFor(server),
        'outrigger.telemetry.exporter': 'otlp-http',
        'outrigger.telemetry.endpoint': collector.origin,
      },
    });
    const trace = await takeTracedTurn(vscode, server, 'Go');
    await expect.poll(collector.outline).toEqual(trace);
  } finally {
    await collector.stop();
  }
});
