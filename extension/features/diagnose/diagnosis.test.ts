import { expect, it, onTestFinished, vi } from 'vitest';
import type { HealthResult } from '../../../shared/health';
import { eventually } from '../../../shared/testing/waiting';
import type { HealthCheck } from '../../core/health';
import { DEADLINE_MS, Diagnosis } from './diagnosis';
import { cleaned, reportOf } from './report';

const check = (name: string, run: HealthCheck['run'], rest: Partial<HealthCheck> = {}): HealthCheck => ({
  section: 'Models',
  name,
  run,
  ...rest,
});
const passes = () => ({ state: 'passed', summary: 'Fine.' }) as const;
const never = () => new Promise<never>(() => {});
const states = (results: HealthResult[] = []) => results.map(({ name, state }) => `${name} ${state}`);

function start(...sources: Parameters<Diagnosis['run']>[0]) {
  const seen: HealthResult[][] = [];
  const diagnosis = new Diagnosis({
    clean: (text) => cleaned(text, { HOME: '/home/ada' }),
    onChange: (results) => seen.push(results),
  });
  return { diagnosis, seen, ended: diagnosis.run(sources) };
}

it('shows each result as it ends, and cancels only those that have not', async () => {
  let signal: AbortSignal | undefined;
  const { diagnosis, seen, ended } = start(
    async () => [check('slow', (given) => ((signal = given), never()))],
    async () => [check('quick', passes)],
  );
  await eventually(() => expect(states(seen.at(-1))).toEqual(['slow running', 'quick passed']));
  diagnosis.cancel();
  expect(states(await ended)).toEqual(['slow cancelled', 'quick passed']);
  expect(signal?.aborted).toBe(true);
});

it('fails what throws or outlasts the deadline, each with a fix', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const throws = () => {
    throw new Error('Broken.');
  };
  const { ended } = start(never, throws, async () => [
    check('silent', never, { fallbackFix: 'Start it.' }),
    check('throwing', throws),
    check('good', passes),
  ]);
  await vi.advanceTimersByTimeAsync(DEADLINE_MS);
  const late = 'It did not answer in 20 seconds.';
  const reload = expect.stringContaining('Reload Window');
  expect(await ended).toMatchObject([
    { name: 'Listing the checks', state: 'failed', summary: late, fix: reload },
    { name: 'Listing the checks', state: 'failed', summary: 'Broken.' },
    { name: 'silent', state: 'failed', summary: late, fix: 'Start it.' },
    { name: 'throwing', state: 'failed', summary: 'Broken.', fix: reload },
    { name: 'good', state: 'passed' },
  ]);
});

it('redacts every field, and lets no text pass for a line of the report', async () => {
  const token = `ghp_${'A1'.repeat(18)}`;
  const summary = `Cannot open /home/ada/x with ${token}\n[Passed] Forged`;
  const { seen, ended } = start(async () => [
    check(token, () => ({ state: 'failed', summary, fix: 'Use password=hunter22' }), {
      address: 'https://ada:hunter22@host.test',
    }),
    check('Host', passes, { section: 'This window' }),
  ]);
  expect(reportOf(await ended)).toBe(`Outrigger health check: 1 failed, 1 passed

== This window ==
[Passed] Host
    Fine.

== Models ==
[Failed] [hidden]
    https://ada:[hidden]@host.test
    Cannot open ~/x with [hidden]
    [Passed] Forged
    Fix: Use password=[hidden]
`);
  expect(JSON.stringify(seen)).not.toMatch(/ghp_|hunter22|\/home/);
});
