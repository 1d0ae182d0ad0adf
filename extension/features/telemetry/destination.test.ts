import { expect, test } from 'vitest';
import { secretFor } from './credentials';
import { destinationOf } from './destination';
import { telemetrySettings } from './settings';

const settingsOf = (values: object) => telemetrySettings((name) => values[name.replace('telemetry.', '')]);
const custom = { kind: 'custom', origin: '' } as const;

test.each([
  [{ endpoint: ' http://localhost:4318/ ' }, 'http://localhost:4318/v1/traces'],
  [{ endpoint: 'http://[::1]:1/v1/traces' }, 'http://[::1]:1/v1/traces'],
  [{ endpoint: 'https://otel.example/api/otlp?team=a' }, 'https://otel.example/api/otlp/v1/traces?team=a'],
  [{ destination: 'langsmith' }, 'https://api.smith.langchain.com/otel/v1/traces'],
  [{ destination: 'langsmith', endpoint: 'https://smith.example' }, 'https://smith.example/otel/v1/traces'],
  [
    { destination: 'langsmith', endpoint: 'https://smith.example/api/v1/otel' },
    'https://smith.example/api/v1/otel/v1/traces',
  ],
])('%j means %s', (values, url) => {
  expect(destinationOf(settingsOf(values)).url).toBe(url);
});

test.each([
  [{}, /^Set outrigger.telemetry.endpoint/],
  [{ endpoint: 'localhost:4318' }, /must be a URL/],
  [{ endpoint: 'http://otel.example' }, /must use https/],
  [{ endpoint: 'http://localhost.example' }, /must use https/],
  [{ endpoint: 'https://ada:hunter2@otel.example' }, /^(?!.*hunter2).*password or key/],
  [{ endpoint: 'https://otel.example?api_key=hunter2' }, /^(?!.*hunter2).*password or key/],
  [{ destination: 'langsmith', endpoint: 7 }, /must be a string/],
  [{ destination: 'LangSmith' }, /"custom" or "langsmith"/],
  [{ destination: 'langsmith', langsmithProject: 'a\nb' }, /only ASCII/],
])('%j is refused', (values, cause) => {
  expect(() => destinationOf(settingsOf(values))).toThrow(cause);
});

test('only true opts in', () => {
  expect(settingsOf({ includePrompts: 'false', includeResponses: 1 })).toMatchObject({
    includePrompts: false,
    includeResponses: false,
  });
});

test.each(['Authorization=Basic%20YQ==, x-team = a%2Cb,', '{"Authorization":"Basic YQ==","x-team":"a,b"}'])(
  'headers can be typed as %s',
  (text) => {
    expect(JSON.parse(secretFor(custom, text))).toEqual({ headers: { authorization: 'Basic YQ==', 'x-team': 'a,b' } });
  },
);

test.each(['hunter2', 'a=', 'a=hunter2%0Ab', 'a=hunter2’', 'Host=hunter2', '{"a":1}', '{hunter2', ','])(
  '%s is refused unquoted',
  (text) => {
    expect(() => secretFor(custom, text)).toThrow(/^(?!.*hunter2).*(header|JSON)/i);
  },
);
