import { expect, test } from 'vitest';
import { chatRig, rowsOf, tool } from '../../testing/chat-rig';
import { soundSchema } from './sound-schema';

const object = (properties: object) => ({ type: 'object', properties });
const outside = (name: string, parameters: object = object({})) => ({
  ...tool(`mcp/s/${name}`, 'execute', () => ''),
  parameters,
  source: 'https://s.test',
  specialty: 's',
});

const AWKWARD = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  additionalProperties: false,
  ...object({
    bare: { type: 'array' },
    nullable: { type: 'array', items: { type: ['object', 'null'] } },
    anything: true,
    text: { type: 'string', required: true },
    level: { anyOf: [{ enum: [1, 2] }, { type: 'null' }], description: 'How much.' },
  }),
};
const PLAIN = object({
  bare: { type: 'array', items: { type: 'string' } },
  nullable: { type: 'array', items: { type: 'object' } },
  anything: { type: 'string' },
  text: { type: 'string' },
  level: { type: 'number', description: 'How much. One of: 1, 2.' },
});

test('Gemini gets a plain copy at once, and under another name after one refusal', async () => {
  for (const model of ['gemini-3-pro', 'house-model']) {
    const { server, capabilities, say } = await chatRig({ profile: { model } });
    const given = structuredClone(AWKWARD);
    capabilities.tools.push(outside('odd', given));
    const message = 'GenerateContentRequest.tools[0].function_declarations[2].parameters.properties: missing field.';
    if (model === 'house-model') server.reply({ status: 400, message });
    for (const text of ['One.', 'Two.']) {
      server.reply({ text });
      await say('Go');
      expect(server.requests.at(-1).body.tools.at(-1).function).toEqual({
        name: 'mcp_s_odd',
        description: 'mcp/s/odd',
        parameters: PLAIN,
      });
    }
    expect(given).toEqual(AWKWARD);
  }
});

test.each([
  "Invalid schema for function 'mcp_s_bad': no.",
  'GenerateContentRequest.tools[0].function_declarations[4].parameters: no.',
  'tools.4.custom.input_schema: JSON schema is invalid.',
  'JSON schema conversion failed.',
])('a tool that is still refused is named, with the remedy: %s', async (message) => {
  const { server, capabilities, say, chat } = await chatRig();
  capabilities.tools.push(...['a', 'b', 'bad', 'c', 'd'].map((name) => outside(name)));
  for (let count = 0; count < 10; count++) {
    server.reply(({ body }) =>
      JSON.stringify(body).includes('mcp_s_bad') ? { status: 400, message } : { text: 'OK' },
    );
  }
  await say('Go');
  expect((await rowsOf(chat)).at(-1).notice).toMatchObject({
    title: 'The model’s server refused the tool mcp/s/bad.',
    remedy: 'switch-off-tool',
    tool: 'mcp/s/bad',
  });
});

test('a refusal that no tool causes blames none', async () => {
  const { server, capabilities, say, chat } = await chatRig();
  capabilities.tools.push(outside('a'));
  for (let count = 0; count < 3; count++) server.reply({ status: 400, message: 'Invalid parameters.' });
  await say('Go');
  expect((await rowsOf(chat)).at(-1).notice).toMatchObject({ remedy: 'retry' });
});

test('references, allOf and alternatives at the top become one object', () => {
  const schema = {
    $defs: { id: { type: 'integer', minimum: 1 }, named: { ...object({ name: { const: 'x' } }), required: ['name'] } },
    allOf: [{ $ref: '#/$defs/named' }, { required: ['gone'] }],
    oneOf: [object({ id: { $ref: '#/$defs/id', description: 'Which.' } }), object({ far: { $ref: 'https://x.test' } })],
  };
  expect(soundSchema(schema)).toEqual({
    ...object({ id: { type: 'integer', minimum: 1, description: 'Which.' }, far: {}, name: { enum: ['x'] } }),
    required: ['name'],
  });
});

test('a schema that is endless, deep, huge or nonsense gives a small one', () => {
  const members = (count: number, each: object) =>
    Object.fromEntries(Array.from({ length: count }, (_, n) => [`p${n}`, each]));
  let deep = object({});
  for (let level = 0; level < 20_000; level++) deep = object({ next: deep });
  const kept = [object(members(20, { $ref: '#' })), deep, object(members(50, { description: 'x'.repeat(9000) }))];
  const others = [object(members(50_000, {})), { $ref: '#' }, { type: 7, properties: [], anyOf: 'x', allOf: [null] }];
  for (const schema of [...kept, ...others]) {
    const copy = soundSchema(schema);
    expect(copy.type).toBe('object');
    expect(JSON.stringify(copy).length).toBeLessThanOrEqual(12_000);
    expect(Object.keys(copy.properties).length > 0).toBe(kept.includes(schema));
  }
});
