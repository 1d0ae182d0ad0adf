import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startReceiver } from '../servers/otlp';
import { enter, expectEnding, settingsFor } from '../specs/support/chat';
import { describePairs, repeat, report, reportRatio } from './support/figures';
import { expect, test } from './support/fixtures';
import { now, type Model } from './support/model';
import { history } from './workload/workload';

const STEPS = 300;
const reads = [...history(4 * STEPS)].filter(({ role }) => role === 'tool');

test('the gap between steps', async ({ launch, model, host }) => {
  const vscode = await launch({
    files: Object.fromEntries(reads.map(({ path, text }) => [path, text])),
    settings: { ...settingsFor(model), 'outrigger.agent.maxSteps': 0 },
    extensions: [join(__dirname, 'companion')],
  });
  await vscode.openChat();

  const pairs = await repeat(async (): Promise<[number, number]> => {
    await vscode.runCommand('Outrigger: New Chat');
    await expect(vscode.chat.getByRole('article')).toHaveCount(0);
    const [product] = await Promise.all([answerSteps(model), enter(vscode, 'Read every module.')]);
    await expectEnding(vscode, 'All read.');
    expect(product.last).toContain(`step${4 * STEPS - 2}_7`);

    const loop = { url: `${model.origin}/v1/chat/completions`, steps: STEPS, last: JSON.parse(product.last) };
    await writeFile(join(vscode.folder, 'loop.json'), JSON.stringify(loop));
    const [bare] = await Promise.all([answerSteps(model), vscode.runCommand('Bench: Loop')]);
    expect(bare.bytes).toBe(product.bytes);
    return [product.gap, bare.gap];
  });

  report({
    measure: `Gap between steps above a bare loop, ${host === 'node' ? 'Node' : 'Web Worker'} host`,
    unit: 'ms',
    limit: host === 'node' ? 10 : undefined,
    values: pairs.map(([product, bare]) => product - bare),
    detail: describePairs(pairs, 'ms'),
  });
});

test('the gap between steps with telemetry on', async ({ launch, model, host }) => {
  test.slow();
  const receiver = await startReceiver();
  const vscode = await launch({
    files: Object.fromEntries(reads.map(({ path, text }) => [path, text])),
    settings: { ...settingsFor(model), 'outrigger.agent.maxSteps': 0, 'outrigger.telemetry.endpoint': receiver.origin },
  });
  await vscode.openChat();

  async function gapWith(exporter: string): Promise<number> {
    await vscode.updateSettings({ 'outrigger.telemetry.exporter': exporter });
    await vscode.runCommand('Outrigger: New Chat');
    await expect(vscode.chat.getByRole('article')).toHaveCount(0);
    receiver.spans.length = 0;
    const [{ gap }] = await Promise.all([answerSteps(model), enter(vscode, 'Read every module.')]);
    await expectEnding(vscode, 'All read.');
    // A turn, a request and a call for each step; then the answer's two, and the agent's.
    await expect.poll(() => receiver.spans.length).toBe(exporter === 'none' ? 0 : 3 * STEPS + 3);
    return gap;
  }

  await gapWith('otlp-http');
  // Each goes first in every other pair, so that a drift favours neither.
  const pairs = await repeat(async (index): Promise<[number, number]> => {
    const offFirst = index % 2 === 0 ? await gapWith('none') : undefined;
    return [await gapWith('otlp-http'), offFirst ?? (await gapWith('none'))];
  }).finally(receiver.close);
  const measure = `Gap between steps with export on against off, ${host === 'node' ? 'Node' : 'Web Worker'} host`;
  reportRatio(measure, 'ms', pairs, 1.05);
});

/** Asks for one file at each step. `gap` is the mean time from a reply's end until the next request has arrived. */
async function answerSteps(model: Model): Promise<{ gap: number; bytes: number; last: string }> {
  let exchange = await model.nextRequest();
  let [waited, bytes] = [0, 0];
  for (const [step, { path }] of reads.entries()) {
    const call = { name: 'workspace_read_file', arguments: JSON.stringify({ path }) };
    exchange.send({ tool_calls: [{ index: 0, id: `call_${step}`, type: 'function', function: call }] });
    const endedAt = now();
    exchange.end('tool_calls');
    exchange = await model.nextRequest();
    waited += exchange.at - endedAt;
    bytes += exchange.body.length;
  }
  exchange.send({ content: 'All read.' });
  exchange.end('stop');
  return { gap: waited / STEPS, bytes, last: String(exchange.body) };
}
