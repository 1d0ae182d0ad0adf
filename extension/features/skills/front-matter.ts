import { parseDocument } from 'yaml';
import * as z from 'zod';
import type { SkillDeclaration } from '../../../shared/skills';
import { isObject } from '../../core/json';
import { oneLine } from '../../core/text';

type Fields = Record<string, unknown>;

const MOST_CHARACTERS = 8000;
const MOST_DEPTH = 64;
const OPENING = /^\s*---[^\S\r\n]*(?:\r\n|\r|\n)/;
const CLOSING = /^---[^\S\r\n]*(?:\r\n|\r|\n|$)/m;
const FIELD_START = /^(?=[\w-]+ *:)/m;

const NO_FRONT_MATTER = 'It must start with front matter of at most 8,000 characters, between two "---" lines.';
const BAD_NAME = 'Its name must be 1 to 64 lower-case letters and digits, with single hyphens between them.';
const BAD_DESCRIPTION = 'Its description must be a text of 1 to 1,024 characters.';

const required = z.object({
  name: z
    .string(BAD_NAME)
    .trim()
    .max(64, BAD_NAME)
    .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, BAD_NAME),
  description: z.string(BAD_DESCRIPTION).trim().min(1, BAD_DESCRIPTION).max(1024, BAD_DESCRIPTION),
});

/** Of a `SKILL.md` in the folder `folderName`. Throws the reason why it is no skill. */
export function parseSkill(text: string, folderName?: string): SkillDeclaration & { body: string } {
  const { fields, body } = readFrontMatter(text);
  if (body === text) throw new Error(NO_FRONT_MATTER);
  if (!('name' in fields)) throw new Error('Its front matter must hold a name and a description.');
  const { data, error } = required.safeParse(fields);
  if (error) throw new Error(error.issues[0]!.message);
  if (data.name !== (folderName ?? data.name)) throw new Error(`Its name, ${data.name}, must be that of its folder.`);

  // These only inform, so no shape of theirs costs the user a skill.
  const { metadata } = fields;
  return {
    ...data,
    license: textOf(fields.license),
    compatibility: textOf(fields.compatibility),
    allowedTools: textOf(fields['allowed-tools']),
    metadata: isObject(metadata)
      ? Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, textOf(value) ?? '']))
      : undefined,
    isManual: /^(true|yes|on)$/i.test(textOf(fields['disable-model-invocation']) ?? '') || undefined,
    body,
  };
}

/** `body` is the rest of the text as it was written, and all of it where there is no front matter. */
export function readFrontMatter(text: string): { fields: Fields; body: string } {
  const start = text.slice(0, MOST_CHARACTERS);
  const opening = OPENING.exec(start)?.[0];
  if (!opening) return { fields: {}, body: text };
  const closing = CLOSING.exec(start.slice(opening.length));
  if (!closing) throw new Error(NO_FRONT_MATTER);
  const end = opening.length + closing.index;
  const yaml = start.slice(opening.length, end).replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ');
  if (depthOf(yaml) > MOST_DEPTH) throw new Error('Its front matter is nested too deeply.');
  // YAML forbids the tabs that many editors indent with.
  const spaced = yaml.replace(/^[ \t]+/gm, (indent) => indent.replaceAll('\t', '  '));
  const fields = asYaml(yaml) ?? asYaml(spaced) ?? fieldByField(spaced);
  // YAML takes "[Beta]" for a list, an indented "Use when: x" for a mapping, and the rest of "Fix #12" for a comment.
  const written = writtenFields(yaml).find(({ key }) => key === 'description')?.text;
  if (written && (typeof fields.description !== 'string' || /^[^"'|>].* #\S/.test(written)))
    fields.description = written;
  return { fields, body: text.slice(end + closing[0].length) };
}

function asYaml(yaml: string): Fields | undefined {
  try {
    // Every scalar is a text, so that a name such as 2024 is one.
    const document = parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, logLevel: 'silent' });
    const value: unknown = document.errors.length === 0 && document.toJS({ maxAliasCount: 10 });
    // An alias can make a value contain itself, which this refuses.
    return isObject(value) ? (JSON.parse(JSON.stringify(value)) as Fields) : undefined;
  } catch {
    return undefined;
  }
}

/** People write "Use when: …" and "[a] [b]" without quotes. A field that is not YAML counts as the text that it shows. */
function fieldByField(yaml: string): Fields {
  const fields = new Map<string, unknown>();
  for (const { key, part, text } of writtenFields(yaml)) {
    if (fields.has(key)) throw new Error(`Its front matter has "${oneLine(key, 60)}" twice.`);
    fields.set(key, asYaml(part)?.[key] ?? text);
  }
  return Object.fromEntries(fields);
}

/** Each field's lines, and its value on one line. */
function writtenFields(yaml: string): { key: string; part: string; text: string }[] {
  return yaml.split(FIELD_START).flatMap((part) => {
    const [, key, written = ''] = /^([\w-]+) *:([^]*)/.exec(part) ?? [];
    const lines = written.split('\n').filter((line, index) => index === 0 || !/^\s*#( |$)|^#/.test(line));
    return key ? { key, part, text: oneLine(lines.join(' '), MOST_CHARACTERS) } : [];
  });
}

/** Of brackets, and of lists and keys that open on one line. Indentation cannot go deep within the bound on size. */
function depthOf(yaml: string): number {
  let [depth, deepest] = [0, 0];
  for (const [mark] of yaml.matchAll(/[[\]{}]|(?:[-?] +)+/g)) {
    if ('[{'.includes(mark)) depth++;
    else if (']}'.includes(mark)) depth = Math.max(depth - 1, 0);
    deepest = Math.max(deepest, depth + mark.replaceAll(' ', '').length - 1);
  }
  return deepest;
}

function textOf(value: unknown): string | undefined {
  if (value === undefined || value === null) return undefined;
  const parts = [value].flat().map((part: unknown) => (typeof part === 'string' ? part : JSON.stringify(part)));
  return parts.join(' ').trim() || undefined;
}
