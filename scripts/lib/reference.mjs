import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format } from 'oxfmt';
import { root } from './paths.mjs';

export const referencePath = join(root, 'docs', 'reference.md');

const readJson = async (name) => JSON.parse(await readFile(join(root, name), 'utf8'));
const code = (value) => `\`${JSON.stringify(value)}\``;

/** The text of `docs/reference.md`, as the formatter leaves it. */
export async function reference() {
  const { contributes } = await readJson('package.json');
  const text = [
    '# Settings and commands',
    '`npm run reference` writes this page from `package.json`. Send `/help` in a chat for the slash commands.',
    '## Settings',
    'A setting is read from your user settings alone, unless it says that a workspace can set it.',
    ...contributes.configuration.flatMap(({ title, properties }) => [
      `### ${title}`,
      ...Object.entries(properties).flatMap(([name, schema]) => settingSection(name, schema)),
    ]),
    '## Commands',
    commandTable(contributes),
  ].join('\n\n');
  return (await format(referencePath, text, await readJson('.oxfmtrc.json'))).code;
}

function settingSection(name, schema) {
  const facts = `Type: ${typeOf(schema)}. Default: ${code(schema.default)}.`;
  const scope = ['application', 'machine'].includes(schema.scope) ? '' : ' A workspace can set it.';
  return [`#### \`${name}\``, descriptionOf(schema), facts + scope, detailsOf(schema).join('\n')];
}

function typeOf({ type = 'any', enum: values, items, minimum, maximum }) {
  const kind = values?.map(code).join(' or ') ?? [type].flat().join(' or ');
  const range = [minimum !== undefined && ` from ${minimum}`, maximum !== undefined && ` up to ${maximum}`];
  return [kind, items?.type && ` of ${typeOf(items)}`, ...range].filter(Boolean).join('');
}

/** Links to commands and settings work only in the Settings editor. */
function descriptionOf({ markdownDescription, description = '' }) {
  return (
    markdownDescription?.replace(/\[([^\]]+)\]\(command:[^)]*\)/g, '**$1**').replace(/`#([\w.-]+)#`/g, '`$1`') ??
    description.replace(/[*_<]/g, '\\$&')
  );
}

/** A list of its values, or of its fields. */
function detailsOf(schema) {
  const { properties = {}, required = [] } = schema.items ?? schema;
  const values = schema.markdownEnumDescriptions ?? schema.enumDescriptions ?? [];
  return [
    ...values.map((text, index) => `- ${code(schema.enum[index])}: ${text}`),
    ...Object.entries(properties).flatMap(([name, field]) => [
      `- \`${name}\` (${typeOf(field)}${required.includes(name) ? ', required' : ''}) ${descriptionOf(field)}`,
      ...detailsOf(field).map((line) => `  ${line}`),
    ]),
  ];
}

function commandTable({ commands, keybindings, menus }) {
  const rows = commands.map(({ command, title }) => {
    const isHidden = menus.commandPalette.some((item) => item.command === command && item.when === 'false');
    const keys = keybindings
      .filter((binding) => binding.command === command)
      .map(({ key, mac }) => `\`${key}\`${mac ? `, on macOS \`${mac}\`` : ''}`);
    return `| ${title}${isHidden ? ' (not in the palette)' : ''} | \`${command}\` | ${keys.join('; ')} |`;
  });
  return ['| Title | Id | Key |', '| - | - | - |', ...rows].join('\n');
}
