import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Work } from '../../../e2e/servers/a2a';
import { eventually } from '../../../shared/testing/waiting';
import { agentRig, hold } from './testing/rig';
import { changeThread } from './threads';

const UNKNOWN = { notice: { title: 'It is not known whether Scribe started on the message.' } };

describe.each(['1.0', '0.3'])('protocol %s', (version) => {
  async function halfway() {
    const rig = await agentRig({ version });
    const { held, release } = hold();
    rig.agent.scripts.push(async ({ say }) => {
      say('One, ');
      await held;
      say('two.');
    });
    await rig.chat.send('Count', []);
    await eventually(async () => expect(await rig.answers()).toEqual(['One, ']));
    return { ...rig, release };
  }

  test('a cut connection is survived with exactly one execution', async () => {
    const { agent, chat, answers, release } = await halfway();
    agent.cut();
    await eventually(() => expect(agent.requests.at(-1)!.method).toMatch(/GetTask|tasks\/get/));
    release();
    await chat.settled();
    expect(await answers()).toEqual(['One, two.']);
    expect([agent.executions.length, agent.sendCount()]).toEqual([1, 1]);
  });

  test('after a reload, Continue asks for the task', async () => {
    const { agent, reload, resume, answers, release } = await halfway();
    const reopened = await reload();
    release();
    await resume(reopened);
    expect(await answers()).toEqual(['One, ', 'One, two.']);
    expect(agent.sendCount()).toBe(1);
  });

  test('Stop cancels the task', async () => {
    const { agent, chat, rows } = await halfway();
    chat.stop();
    await chat.settled();
    expect(agent.cancelled).toEqual([agent.executions[0]!.taskId]);
    expect(await rows()).toMatchObject([{}, { state: 'cancelled', summary: 'Stopped' }, { state: 'stopped' }]);
  });

  test.each([true, false])(
    'an answer goes to the task that asked, in one context (streaming: %s)',
    async (streaming) => {
      const { agent, say, answers } = await agentRig({ version, streaming });
      agent.scripts.push(
        (work) => (work.say('Begun.'), work.status('INPUT_REQUIRED', 'Which version?')),
        (work) => work.say('Done.'),
        (work) => work.say('Next.'),
      );
      for (const text of ['Write', '2.0', 'More']) await say(text);
      expect(await answers()).toEqual(['Begun.\n\nWhich version?', 'Done.', 'Next.']);
      const [first, second, third] = agent.executions;
      expect(second!.taskId).toBe(first!.taskId);
      expect(third!.taskId).not.toBe(first!.taskId);
      expect(third!.contextId).toBe(first!.contextId);
    },
  );

  test('an answer whose connection is cut at once is found in its task', async () => {
    const { agent, say, answers } = await agentRig({ version });
    agent.scripts.push(
      (work) => work.status('INPUT_REQUIRED', 'Which?'),
      (work) => work.say('Done.'),
    );
    await say('Write');
    agent.mishaps.push({ cut: true, runs: true });
    await say('That one');
    expect(await answers()).toEqual(['Which?', 'Done.']);
    expect(agent.sendCount()).toBe(2);
  });

  test('after a reload, Continue leaves out the earlier turns of the task', async () => {
    const { agent, chat, decide, reload, resume, answers, rows } = await agentRig({ version });
    const { held, release } = hold();
    agent.scripts.push(
      ({ say, file, status }) => (say('Begun.'), file('a.md', 'new'), status('INPUT_REQUIRED', 'Which?')),
      async ({ say }) => (say('One, '), await held, say('two.')),
    );
    await chat.send('Write', []);
    await decide(false);
    await chat.settled();
    await chat.send('That one', []);
    await eventually(async () => expect((await answers()).at(-1)).toBe('One, '));
    const reopened = await reload();
    release();
    await resume(reopened);
    expect((await answers()).at(-1)).toBe('One, two.');
    expect((await rows()).filter((row) => row.kind === 'tool' && row.tool.startsWith('review/'))).toHaveLength(1);
  });

  test('429 waits as long as it is told, in view, and then runs once', async () => {
    const { agent, say, waits, statuses, answers } = await agentRig({ version });
    agent.mishaps.push(
      { status: 429, headers: { 'Retry-After': '30' } },
      { status: 503, headers: { 'Retry-After': '1' } },
    );
    agent.scripts.push((work) => work.say('Done.'));
    await say('Write');
    expect(waits).toEqual([expect.closeTo(33_000, -4), expect.closeTo(4400, -3)]);
    expect(waits[0]).toBeGreaterThanOrEqual(30_000);
    expect(statuses.map(({ activity }) => activity)).toContainEqual(
      expect.objectContaining({ kind: 'retrying', cause: 'Scribe is overloaded (429).' }),
    );
    expect([await answers(), agent.executions.length]).toEqual([['Done.'], 1]);
  });
});

test.each([{ cut: true }, { status: 503 }, { status: 504 }] as const)(
  'a run that began behind %o is found',
  async (mishap) => {
    const { agent, say, answers } = await agentRig();
    agent.mishaps.push({ ...mishap, runs: true });
    agent.scripts.push((work) => work.say('Done.'));
    await say('Write');
    expect([await answers(), agent.sendCount()]).toEqual([['Done.'], 1]);
  },
);

test.each([
  { cut: true },
  { status: 500 },
  { rpcError: 'Oops', code: -32603 },
  { status: 502 },
  { status: 503 },
] as const)('0.3 cannot tell what became of %o, and says so', async (mishap) => {
  const { agent, chat, say, resume, lastRow, decide } = await agentRig({ version: '0.3' });
  agent.mishaps.push({ ...mishap, runs: true });
  await say('Write');
  expect(await lastRow()).toMatchObject(UNKNOWN);
  await resume();
  expect(await lastRow()).toMatchObject(UNKNOWN);
  expect(agent.sendCount()).toBe(1);

  await chat.send('Write', []);
  expect(await decide(true)).toMatchObject({ caution: 'Scribe may still be working on an earlier message.' });
  await chat.settled();
  expect(agent.sendCount()).toBe(2);
});

test('a cut message that no task holds is not sent again either', async () => {
  const { agent, say, lastRow } = await agentRig();
  agent.mishaps.push({ cut: true });
  await say('Write');
  expect([await lastRow(), agent.sendCount()]).toMatchObject([UNKNOWN, 1]);
});

test.each([
  { mishap: { status: 502 }, sends: 4, notice: { title: 'Scribe is overloaded (502).' } },
  {
    mishap: { status: 429, headers: { 'Retry-After': '3600' } },
    sends: 1,
    notice: { detail: 'It asks to wait 60 minutes.' },
  },
  { mishap: { status: 500 }, sends: 1, notice: { title: 'Scribe answered with error 500.', detail: 'Trouble' } },
])('$mishap ends after $sends, and Retry sends anew', async ({ mishap, sends, notice }) => {
  const { agent, say, resume, lastRow } = await agentRig();
  agent.mishaps.push(...Array.from({ length: sends }, () => mishap));
  await say('Write');
  expect([await lastRow(), agent.sendCount()]).toMatchObject([{ notice }, sends]);
  await resume();
  expect(agent.executions).toHaveLength(1);
});

test.each([{ version: '1.0' }, { version: '0.3' }, { binding: 'HTTP+JSON' }])(
  'an answer to a task that the agent has forgotten starts a new one: %o',
  async (options) => {
    const { agent, agents, chat, say, answers } = await agentRig(options);
    await changeThread(chat, agents.agents[0]!, { askingTask: 'forgotten' });
    agent.scripts.push((work) => work.say('Anew.'));
    await say('Yes');
    expect(await answers()).toEqual(['Anew.']);
  },
);

/** Gives a function that lets the two minutes of silence pass. */
function silenceTimer(): () => void {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  return () => timers.mock.calls.findLast(([, delay]) => delay === 120_000)![0]();
}

test('a stream that is silent from the start is given up, and its task is found', async () => {
  const { agent, chat, answers } = await agentRig();
  const passSilence = silenceTimer();
  agent.mishaps.push({ silent: true, runs: true });
  agent.scripts.push((work) => work.say('Done.'));
  await chat.send('Write', []);
  await eventually(() => expect(agent.executions).toHaveLength(1));
  passSilence();
  await chat.settled();
  expect([await answers(), agent.sendCount()]).toEqual([['Done.'], 1]);
});

test('the time that the user takes to find a token is no silence', async () => {
  const { agent, agents, say, answers } = await agentRig();
  const passSilence = silenceTimer();
  agent.token = 'right';
  agents.host.askForToken = async () => (passSilence(), 'right');
  agent.scripts.push((work) => work.say('Done.'));
  await say('Write');
  expect(await answers()).toEqual(['Done.']);
});

test('a new message is sent after a fork, an edit, a regenerate and a rewind', async () => {
  const { agent, say, fork, rows, answers } = await agentRig();
  agent.scripts.push(...[1, 2, 3, 4, 5, 6].map((count) => (work: Work) => work.say(`A${count}`)));
  await say('Q1');
  await say('Q2');
  const copy = await fork(2);
  const lastQuestion = async () => (await rows()).findLastIndex(({ kind }) => kind === 'user');
  await say('Forked', copy);
  for (const text of ['Edited', undefined]) {
    await copy.resend(await lastQuestion(), text);
    await copy.settled();
  }
  await copy.rewind(await lastQuestion());
  await copy.settled();
  await say('Rewound', copy);
  expect(agent.executions.map(({ parts }) => parts[0]!.content!.value).join()).toBe(
    'Q1,Q2,Forked,Edited,Edited,Rewound',
  );
  expect(await answers()).toEqual(['A1', 'A3', 'A4', 'A5', 'A6']);
});

test('the log tells each step of a recovery, and nothing of a clean exchange or of what was said', async () => {
  const { agent, say, logged } = await agentRig();
  agent.scripts.push(
    (work) => work.say('Done.'),
    (work) => work.say('Done again.'),
  );
  await say('Write');
  expect(logged).toEqual([]);
  agent.mishaps.push({ status: 429 }, { status: 504, runs: true });
  await say('Write again');
  const steps = [
    'Sending failed. Scribe is overloaded \\(429\\).',
    'Waiting \\d s before attempt 2 of 4. Scribe is overloaded \\(429\\).',
    'Message [\\w-]+ started no task.',
    'Sending failed. Scribe is overloaded \\(504\\).',
    'Waiting \\d s before attempt 3 of 4. Scribe is overloaded \\(504\\).',
    'Message [\\w-]+ is in task [\\w-]+.',
    'Task [\\w-]+ was not streamed to its end, so it is asked for until then.',
    'Task [\\w-]+ ended: completed.',
  ];
  expect(logged).toEqual(steps.map((step) => expect.stringMatching(`^\\[recovery] Scribe: ${step}$`)));
});
