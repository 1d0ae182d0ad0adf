import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAst } from 'vite';
import * as z from 'zod';
import { wholeProduct } from '../../extension/testing/whole-product';
import manifest from '../../package.json';
import { chatEvent } from '../../shared/events';
import { hook, hookFile } from '../../shared/hooks';
import { spanNames } from './span-names';

// A line is a path of words, such as `tool workspace/read_file .path`. Its last word may be a type or a value.
const REQUIRED = ' (required)';

/** The API's types that a caller fills in. The others may gain required members. */
const API_INPUT = /^api ((?!Approval)\w*Request|\w+Options|Question) /;

export async function publicNames(): Promise<string[]> {
  const { features } = await wholeProduct({ settings: { 'experimental.webGit.enabled': true } });
  const { commands, configuration, languageModelTools, views } = manifest.contributes;
  const api = parseAst(readFileSync(join(import.meta.dirname, '../../api/outrigger.d.ts'), 'utf8'), { lang: 'dts' });
  const lines = [
    `extension ${manifest.publisher}.${manifest.name}`,
    ...commands.map(({ command }) => `command ${command}`),
    ...Object.values(views).flatMap((list) => list.map(({ id }) => `view ${id}`)),
    ...configuration
      .flatMap(({ properties }) => Object.entries(properties))
      .flatMap(([name, schema]) => inSchema(`setting ${name}`, schema)),
    ...features.listSlashCommands().map(({ name }) => `slash /${name}`),
    ...(await features.tools()).flatMap(({ name, schema }) =>
      inSchema(`tool ${name}`, z.toJSONSchema(schema, { io: 'input' })),
    ),
    ...languageModelTools.flatMap(({ name, inputSchema }) => inSchema(`editor-tool ${name}`, inputSchema)),
    ...inTypes('api', api.body),
    ...chatEvent.options.flatMap(inEvent),
    // Each event's hook apart, since what one requires another may lack.
    ...inSchema('hook-file', z.toJSONSchema(hookFile.extend({ hooks: z.array(z.unknown()) }), { io: 'input' })),
    ...hook.options.flatMap((each) => inSchema(`hook ${each.shape.on.value}`, z.toJSONSchema(each, { io: 'input' }))),
    ...spanNames(),
  ];
  return [...new Set(lines)].sort();
}

/** What would fail for someone who relies on the `earlier` names. */
export function breaches(earlier: string[], now: string[]): string[] {
  const [had, has] = [new Set(earlier), new Set(now)];
  const removed = earlier.filter((line) => !line.endsWith(REQUIRED) && !has.has(line));
  const demanded = now
    .filter((line) => line.endsWith(REQUIRED) && !had.has(line))
    .map((line) => line.slice(0, -REQUIRED.length))
    .filter((line) => had.has(line.slice(0, line.lastIndexOf(' '))));
  return [...removed.map((line) => `Removed: ${line}`), ...demanded.map((line) => `Now required: ${line}`)];
}

export function inSchema(path: string, schema): string[] {
  const { type = [], properties = {}, required = [], items, anyOf = [], oneOf = [] } = schema;
  const values = schema.enum ?? ('const' in schema ? [schema.const] : []);
  return [
    path,
    ...[type].flat().map((name) => `${path} :${name}`),
    ...values.map((value) => `${path} =${JSON.stringify(value)}`),
    ...required.map((name) => `${path} .${name}${REQUIRED}`),
    ...Object.entries(properties).flatMap(([name, field]) => inSchema(`${path} .${name}`, field)),
    ...(items ? inSchema(`${path} []`, items) : []),
    ...[...anyOf, ...oneOf].flatMap((choice) => inSchema(path, choice)),
  ];
}

/** No recording holds every event and field. Deeper than its own fields, what is required depends on a union's choice. */
function inEvent(event: (typeof chatEvent.options)[number]): string[] {
  const path = `event ${event.shape.type.value}`;
  const isDeep = (line: string) => line.slice(path.length + 1, -REQUIRED.length).includes(' ');
  const schema = z.toJSONSchema(event, { io: 'input', unrepresentable: 'any' });
  return inSchema(path, schema).filter((line) => !(line.endsWith(REQUIRED) && isDeep(line)));
}

function inTypes(path: string, node): string[] {
  if (typeof node !== 'object' || node === null) return [];
  const below = (at: string, parent = node) => Object.values(parent).flatMap((child) => inTypes(at, child));
  const named = (at: string, isRequired: boolean) => [at, ...(isRequired ? [at + REQUIRED] : [])];
  switch (node.type) {
    case 'TSInterfaceDeclaration':
    case 'TSTypeAliasDeclaration':
      return [`${path} ${node.id.name}`, ...below(`${path} ${node.id.name}`)];
    case 'TSPropertySignature': {
      const at = `${path} .${node.key.name}`;
      return [...named(at, !node.optional && API_INPUT.test(at)), ...below(at)];
    }
    case 'TSMethodSignature': {
      const at = `${path} .${node.key.name}()`;
      const parameters = node.params.flatMap((parameter, index) => [
        ...named(`${at} #${index + 1}`, !parameter.optional),
        ...below(`${at} #${index + 1}`, parameter),
      ]);
      return [at, ...parameters, ...inTypes(at, node.returnType)];
    }
    case 'TSLiteralType':
      return [`${path} =${JSON.stringify(node.literal.value)}`];
    default:
      return below(path);
  }
}
