import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { Failure } from '../core/failure';
import { setTransport } from './http/transport';
import { cutsOf } from './testing/cuts';
import { collect, failureOf, protocols, setUp } from './testing/harness';

const reply = { reasoning: 'Hm é.', text: 'Reading 🛶.', calls: [{ name: 'read', arguments: { path: 'ü/a' } }] };

/** Records the server's stream for `reply`. From then on the adapter receives exactly the pieces that it is given. */
async function replaying(protocol: (typeof protocols)[number]) {
  const { server, ask, stream } = await setUp(protocol);
  let body = '';
  let pieces: Uint8Array[] | undefined;
  setTransport(async (address, init) => {
    if (address.endsWith('/api/show')) return Response.json({ capabilities: ['completion', 'tools'] });
    if (pieces) return new Response(ReadableStream.from(pieces));
    body = await (await fetch(address, init)).text();
    return new Response(body);
  });
  const warnings = vi.spyOn(console, 'warn').mockReturnValue();
  onTestFinished(() => {
    setTransport(undefined);
    const printed = [...warnings.mock.calls];
    warnings.mockRestore();
    expect(printed, 'what an SDK printed of a reply').toEqual([]);
  });
  server.reply(reply);
  const whole = await ask();
  const play = (...given: (string | Uint8Array)[]) => {
    pieces = given.map((piece) => Buffer.from(piece));
    return stream();
  };
  return { body, whole, play };
}

const EVENT = /\{.*\}/g;

/** The way to each value within a value. */
function placesIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[key], ...placesIn(inner).map((rest) => [key, ...rest])]);
}

function withValue(event: string, place: string[], value: unknown): string {
  const parsed = JSON.parse(event);
  place.slice(0, -1).reduce((inner, key) => inner[key], parsed)[place.at(-1)] = value;
  return JSON.stringify(parsed);
}

const figure = z.number().optional();
const usage = z.object({
  inputTokens: figure,
  outputTokens: figure,
  cacheReadTokens: figure,
  cacheWriteTokens: figure,
});
const invented = /undefined|(?<![:[])null|\[object/;
const text = z.string().refine((each) => !invented.test(each), 'The model never wrote this');

/** What the log can store and read again. */
const soundEvent = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['answer', 'reasoning']), text }),
  z.object({ type: z.literal('call-piece'), name: text, piece: z.string() }),
  z.object({ type: z.literal('warning') }),
  z.object({
    type: z.literal('end'),
    calls: z.array(z.object({ id: text, name: text, arguments: text })),
    usage: usage.optional(),
    requestId: z.string().optional(),
    replay: text.optional(),
  }),
]);

describe.each(protocols)('%s', (protocol) => {
  test('the reply does not depend on how its bytes are cut, nor on the line endings', async () => {
    const { body, whole, play } = await replaying(protocol);
    const cuts = fc.constantFrom(body, body.replaceAll('\n', '\r\n')).chain((each) => cutsOf(Buffer.from(each)));
    const property = fc.asyncProperty(cuts, async (pieces) => {
      expect(await collect(play(...pieces))).toEqual(whole);
    });
    await fc.assert(property, { seed: 1, numRuns: 3 });
  });

  test('a stream that ends at any byte is whole, or may be tried again', async () => {
    const { body, whole, play } = await replaying(protocol);
    const bytes = Buffer.from(body);
    const property = fc.asyncProperty(fc.nat(bytes.length), async (length) => {
      const outcome = await collect(play(bytes.subarray(0, length))).catch((error) => error);
      const { answer, reasoning, calls } = whole;
      const expected = outcome instanceof Failure ? { options: { transient: true } } : { answer, reasoning, calls };
      expect(outcome).toMatchObject(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 40 });
  });

  test('a field that is missing or of another type gives sound events, or a failure', async () => {
    const { body, play } = await replaying(protocol);
    const fields = body.match(EVENT).flatMap((event) => placesIn(JSON.parse(event)).map((place) => ({ event, place })));
    const odd = fc.constantFrom(undefined, null, 7, 'x', true, [], {});
    const property = fc.asyncProperty(fc.constantFrom(...fields), odd, async ({ event, place }, value) => {
      const events = [];
      try {
        for await (const each of play(body.replace(event, withValue(event, place, value)))) events.push(each);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
      expect(events.filter((each) => !soundEvent.safeParse(each).success)).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 120 });
  });
});

test.each(['chat', 'responses', 'anthropic'] as const)(
  '%s tells a first word that is cut off from one that goes on',
  async (protocol) => {
    const { body, whole, play } = await replaying(protocol);
    for (let length = 1; length <= 'event:'.length; length++) {
      expect(await failureOf(collect(play(body.slice(0, length))))).toMatchObject({ transient: true });
      expect(await collect(play(body.slice(0, length), body.slice(length)))).toEqual(whole);
    }
  },
);

test.each([
  ['anthropic', /,"(text|thinking)":""/g, ''],
  ['anthropic', /"output_tokens":\d+/g, '"output_tokens":"many"'],
  ['responses', /"input_tokens":\d+/g, '"input_tokens":"many"'],
] as const)('%s keeps its reply where %s is %j', async (protocol, field, odd) => {
  const { body, whole, play } = await replaying(protocol);
  expect(body).toMatch(field);
  const { answer, reasoning, calls } = whole;
  const read = await collect(play(body.replaceAll(field, odd)));
  expect(read).toMatchObject({ answer, reasoning, calls });
  expect(JSON.parse(read.replay)).toEqual(JSON.parse(whole.replay));
  expect(JSON.stringify(read.usage)).not.toContain('many');
});

test.each(['responses', 'anthropic'] as const)(
  '%s hands on no call that the log could not read back',
  async (protocol) => {
    const { body, whole, play } = await replaying(protocol);
    const numbered = body.replaceAll(`"${whole.calls[0].id}"`, '7');
    expect((await failureOf(collect(play(numbered)))).detail).toContain('expected string');
  },
);
