import { expect, onTestFinished, test, vi } from 'vitest';
import { startReceiver } from '../../../e2e/servers/otlp';
import { eventually } from '../../../shared/testing/waiting';
import { storedSecrets } from '../../core/stored-secrets';
import { chatRig, read, tool, write } from '../../testing/chat-rig';
import { delegateTool } from '../subagents/delegate';
import { secretFor, secretNameOf } from './credentials';
import { telemetrySettings } from './settings';
import { MOST_QUEUED, Telemetry } from './telemetry';

const TOKEN = `lsv2_pt_${'a1'.repeat(16)}_0123456789`;
const STORED = 'correct-horse-battery';
const OPT_INS = {
  includePrompts: 'PROMPT',
  includeResponses: 'ANSWER',
  includeToolArguments: 'ARGUMENT',
  includeToolResults: 'RESULT',
};

async function receiverAt(path?: string) {
  const receiver = await startReceiver(path);
  onTestFinished(receiver.close);
  return receiver;
}

async function telemetryRig(values: object = {}, path?: string, pause?: Promise<void>) {
  const [rig, receiver] = [await chatRig(), await receiverAt(path)];
  const stored = new Map([['model', JSON.stringify({ key: STORED })]]);
  const store = { keys: async () => [...stored.keys()], get: async (name: string) => stored.get(name) };
  const all = { endpoint: receiver.origin, ...values };
  const problems: string[] = [];
  const waits: number[] = [];
  const telemetry = new Telemetry({
    settings: telemetrySettings((name) => all[name.replace('telemetry.', '')]),
    version: '1.2.3',
    store,
    secrets: { read: () => storedSecrets(store), dispose() {} },
    async sleep(milliseconds) {
      waits.push(milliseconds);
      await pause;
    },
    report: (problem) => problems.push(problem),
  });
  onTestFinished(() => telemetry.dispose());
  rig.chats.listen({ event: (id, event) => void telemetry.event(id, event) });
  return {
    ...rig,
    receiver,
    telemetry,
    problems,
    waits,
    keep: (kind, origin: string, typed: string) =>
      stored.set(secretNameOf({ kind, origin }), secretFor({ kind, origin }, typed)),
    got: (count: number) => eventually(() => expect(receiver.spans).toHaveLength(count)),
    sent: () => receiver.requests.map(({ body }) => body.toString()).join(),
    async answer() {
      rig.server.reply({ text: 'Done.' });
      await rig.say('Go');
    },
  };
}

test('a turn is one nested trace, in the terms of the GenAI conventions', async () => {
  const rig = await telemetryRig();
  const card = () => ({
    kind: 'command',
    data: { command: 'make', sandbox: 'on', startedAt: Date.now(), exitCode: 2 },
  });
  const run = async () => ({ content: '', card: card() });
  rig.capabilities.tools.push({
    ...tool('terminal/run', 'read', String),
    prepare: async () => ({ title: 'Run', run }),
  });
  rig.server.reply({ status: 503 });
  rig.server.reply({
    calls: [write('a'), { name: 'terminal_run', arguments: { path: '.' } }, { name: 'made_up', arguments: {} }],
  });
  rig.server.reply({ text: 'Done.', inputTokens: 120, outputTokens: 7, cachedTokens: 100 });
  await rig.chat.send('Go', []);
  await rig.chat.approvals.decide(await rig.waitingRow(), { allowed: true });
  await rig.got(12);

  expect(rig.receiver.outline()).toEqual([
    'invoke_agent Outrigger',
    '  turn 1',
    '    chat test-model (error)',
    '    retry',
    '    chat test-model',
    '    execute_tool files/write',
    '      approval',
    '    execute_tool terminal/run',
    '      terminal (error)',
    '    execute_tool unknown (error)',
    '  turn 2',
    '    chat test-model',
  ]);
  expect(rig.receiver.spans[8].attributes).toMatchObject({ 'process.exit.code': 2, 'error.type': 'exit_code' });
  expect(rig.receiver.spans.at(-1)).toMatchObject({
    kind: 'SPAN_KIND_CLIENT',
    resource: { 'service.name': 'outrigger', 'service.version': '1.2.3' },
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': 'openai',
      'gen_ai.request.model': 'test-model',
      'gen_ai.conversation.id': rig.chat.status.id,
      'gen_ai.usage.input_tokens': 120,
      'gen_ai.usage.output_tokens': 7,
      'gen_ai.usage.cache_read.input_tokens': 100,
    },
  });
  expect(rig.problems).toEqual([]);
});

test.each(['nothing', ...Object.keys(OPT_INS)])(
  '%s sends its own content alone, bounded and without secrets',
  async (name) => {
    const rig = await telemetryRig({ [name]: true, maxContentCharacters: 150 });
    const planted = (word: string) => `${word} ${TOKEN} ${STORED} ${'filler '.repeat(50)}BEYOND`;
    rig.capabilities.tools = [tool('files/read', 'read', () => planted('RESULT'))];
    rig.server.reply({ calls: [read(planted('ARGUMENT')), { name: 'files_read', arguments: { cookie: 'crumbs' } }] });
    rig.server.reply({ reasoning: 'THOUGHT', text: planted('ANSWER'), pieceLength: 5 });
    await rig.say(planted('PROMPT'));
    await rig.got(7);
    expect(Object.values(OPT_INS).filter((word) => rig.sent().includes(word))).toEqual(
      OPT_INS[name] ? [OPT_INS[name]] : [],
    );
    expect(rig.sent()).not.toMatch(/lsv2|horse|crumbs|BEYOND|THOUGHT/);
  },
);

test('a tool’s name that the model made up is content, whatever its form', async () => {
  const rig = await telemetryRig();
  rig.server.reply({ calls: ['payroll/salaries.csv', 'files_read'].map((name) => ({ name, arguments: {} })) });
  await rig.answer();
  await rig.got(7);
  expect(rig.receiver.outline().slice(3, 5)).toEqual([
    '    execute_tool unknown (error)',
    '    execute_tool files/read (error)',
  ]);
  expect(rig.sent()).not.toContain('payroll');
});

test('OTEL variables neither redirect the export, add to it nor stop it', async () => {
  const other = await receiverAt();
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const name of ['ENDPOINT', 'TRACES_ENDPOINT']) vi.stubEnv(`OTEL_EXPORTER_OTLP_${name}`, other.origin);
  for (const name of ['EXPORTER_OTLP_HEADERS', 'RESOURCE_ATTRIBUTES']) vi.stubEnv(`OTEL_${name}`, 'x-extra=planted');
  vi.stubEnv('OTEL_SERVICE_NAME', 'planted').stubEnv('OTEL_TRACES_SAMPLER', 'always_off');
  const rig = await telemetryRig();
  await rig.answer();
  await rig.got(3);
  expect(JSON.stringify(rig.receiver.requests[0].headers) + rig.sent()).not.toContain('planted');
  expect(other.requests).toEqual([]);
});

test('credentials go only to the kind and origin that they were stored for', async () => {
  const [rig, other] = [await telemetryRig(), await receiverAt()];
  rig.keep('custom', other.origin, 'authorization=Bearer other');
  rig.keep('langsmith', rig.receiver.origin, TOKEN);
  await rig.answer();
  await rig.got(3);
  expect(JSON.stringify(rig.receiver.requests[0].headers)).not.toMatch(/other|lsv2/);

  rig.keep('custom', rig.receiver.origin, 'x-key=own');
  rig.receiver.faults.push({ status: 307, headers: { location: `${other.origin}/v1/traces` } });
  await rig.answer();
  await eventually(() => expect(rig.problems).toEqual([expect.stringContaining('redirects')]));
  expect(rig.receiver.requests[1].headers['x-key']).toBe('own');
  expect(other.requests).toEqual([]);
});

test('LangSmith gets nothing without a key, and then the key, the project and each span’s kind', async () => {
  const rig = await telemetryRig({ destination: 'langsmith', langsmithProject: 'My project' }, '/otel/v1/traces');
  await rig.answer();
  await eventually(() => expect(rig.problems).toEqual([expect.stringContaining('No LangSmith API key')]));
  expect(rig.receiver.requests).toEqual([]);

  rig.keep('langsmith', rig.receiver.origin, ` ${TOKEN}\u200B`);
  await rig.answer();
  await rig.got(3);
  expect(rig.receiver.requests[0].headers).toMatchObject({ 'x-api-key': TOKEN, 'langsmith-project': 'My project' });
  expect(rig.receiver.spans.map(({ attributes }) => attributes['langsmith.span.kind'])).toEqual([
    'chain',
    'chain',
    'llm',
  ]);
});

test('an overloaded collector is asked again, when it says', async () => {
  const rig = await telemetryRig();
  rig.receiver.faults.push({ status: 429, headers: { 'retry-after': '7' } });
  await rig.answer();
  await rig.got(3);
  expect([rig.waits, rig.problems]).toEqual([[7000], []]);
});

test.each([
  [[{ status: 401 }], 'refused the request (401)'],
  [[{ status: 500 }], 'error 500'],
  [Array.from({ length: 3 }, () => ({ status: 503 })), 'error 503'],
  [[{ rejectedSpans: 2 }], 'rejected 2 of the spans'],
])('%j is reported, and the next turn is sent', async (faults, cause) => {
  const rig = await telemetryRig();
  rig.receiver.faults.push(...faults);
  await rig.answer();
  await eventually(() => expect(rig.problems).toEqual([expect.stringContaining(cause)]));
  expect(rig.receiver.requests).toHaveLength(faults.length);
  rig.receiver.spans.length = 0;
  await rig.answer();
  await rig.got(3);
});

test('turns go on while the collector is silent, and the queue has a bound', async () => {
  const rig = await telemetryRig();
  rig.receiver.faults.push('silence', 'silence', 'silence');
  await rig.answer();
  await eventually(() => expect(rig.receiver.requests).not.toEqual([]));
  await rig.answer();
  expect(rig.attentions.map(({ kind }) => kind)).toEqual(['reply', 'reply']);

  const requests = Array.from({ length: MOST_QUEUED }, () => ({ type: 'reply-ended', outcome: 'complete' }));
  for (const event of [{ type: 'turn-started' }, ...requests, { type: 'turn-ended' }]) {
    await rig.telemetry.event('long', { ...event, at: Date.now() });
  }
  expect(rig.problems).toContainEqual(expect.stringMatching(/were already waiting, so \d+ more were dropped/));
});

test('a dead collector is named', async () => {
  const rig = await telemetryRig();
  rig.receiver.faults.push('hang-up', 'hang-up', 'hang-up');
  await rig.answer();
  await eventually(() =>
    expect(rig.problems).toEqual([expect.stringContaining(`${rig.receiver.origin} could not be reached`)]),
  );
});

test('a closing window waits for the batch that is already on its way', async () => {
  let retry = () => {};
  const rig = await telemetryRig({}, undefined, new Promise((resolve) => (retry = resolve)));
  rig.receiver.faults.push({ status: 503 });
  await rig.answer();
  await eventually(() => expect(rig.waits).toHaveLength(1));
  // Its two seconds must not run out on a loaded machine.
  const timeout = vi.spyOn(AbortSignal, 'timeout').mockReturnValue(new AbortController().signal);
  onTestFinished(() => timeout.mockRestore());
  const flushed = rig.telemetry.flush();
  retry();
  await flushed;
  expect(rig.receiver.spans).toHaveLength(3);
});

test('a closing window sends its open turn, and a change of settings sends nothing more', async () => {
  const rig = await telemetryRig();
  rig.server.reply({ calls: [write('a')] });
  await rig.chat.send('Go', []);
  await rig.waitingRow();
  await rig.telemetry.flush();
  await rig.got(5);
  expect(rig.receiver.spans[0].attributes['outrigger.outcome']).toBe('interrupted');

  for (const type of ['turn-started', 'turn-ended']) await rig.telemetry.event('other', { type, at: Date.now() });
  rig.telemetry.dispose();
  await rig.telemetry.flush();
  expect([rig.receiver.requests.length, rig.problems]).toEqual([1, []]);
});

test('a subagent’s calls lie within its own, and hold no content even with the opt-ins', async () => {
  const rig = await telemetryRig({ includeToolArguments: true, includeToolResults: true });
  rig.capabilities.tools.push(delegateTool([]));
  rig.server.reply({ calls: [{ name: 'agent_delegate', arguments: { task: 'Look' } }] });
  rig.server.reply({ calls: [read('INNER')] });
  rig.server.reply({ calls: [{ name: 'INVENTED', arguments: {} }] });
  rig.server.reply({ text: 'Found.' });
  await rig.answer();
  await rig.got(11);

  const { spans } = rig.receiver;
  const delegation = spans.find(({ name }) => name === 'execute_tool agent/delegate')!;
  const calls = spans.filter(({ attributes }) => attributes['outrigger.tool.made_by'] === 'subagent');
  expect(calls).toMatchObject([
    { name: 'execute_tool files/read', parentId: delegation.id, isError: false },
    { name: 'execute_tool unknown', parentId: delegation.id, isError: true },
  ]);
  expect(JSON.stringify(calls)).not.toContain('Look');
  expect(rig.sent()).not.toMatch(/INNER|INVENTED/);
});
