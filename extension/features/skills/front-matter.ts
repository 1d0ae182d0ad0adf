import { parseDocument } from 'yaml';
import * as z from 'zod';
import { messageOf } from '../../../shared/errors';
import { oneLine } from '../../core/text';

export interface SkillSummary {
  name: string;
  description: string;
}

/** Also bounds how deeply it can nest. */
const MOST_CHARACTERS = 8000;
const FRONT_MATTER = /^\s*---[ \t]*\r?\n((?:[^\n]*\n)*?)---[ \t]*(?:\r?\n|$)/;
const PLAIN_DESCRIPTION = /^(description:[ \t]+)([^\s"'|>[{].*)$/m;

const BAD_NAME = 'Its name must be 1 to 64 lower-case letters and digits, with single hyphens between them.';
const BAD_DESCRIPTION = 'Its description must be a text of 1 to 1,024 characters.';

const summary = z.object(
  {
    name: z
      .string(BAD_NAME)
      .max(64, BAD_NAME)
      .regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, BAD_NAME),
    description: z.string(BAD_DESCRIPTION).trim().min(1, BAD_DESCRIPTION).max(1024, BAD_DESCRIPTION),
  },
  'Its front matter must hold a name and a description.',
);

/** Of the `SKILL.md` in the folder `folderName`. Throws the reason why it is no skill. */
export function parseSkill(text: string, folderName: string): SkillSummary {
  const yaml = FRONT_MATTER.exec(text.slice(0, MOST_CHARACTERS))?.[1];
  if (yaml === undefined) {
    throw new Error('It must start with front matter of at most 8,000 characters, between two "---" lines.');
  }
  const { data, error } = summary.safeParse(parseYaml(yaml));
  if (error) throw new Error(error.issues[0]!.message);
  if (data.name !== folderName) throw new Error(`Its name, ${data.name}, must be that of its folder.`);
  return data;
}

function parseYaml(yaml: string): unknown {
  try {
    // Every scalar is a text, so that a name such as 2024 is one.
    const parse = (source: string) => parseDocument(source, { schema: 'failsafe', prettyErrors: false });
    const asWritten = parse(yaml);
    const [problem] = asWritten.errors;
    // People write "Use when: …" without quotes, which YAML takes for a mapping.
    const quote = (_: string, key: string, value: string) => key + JSON.stringify(value);
    const document = problem ? parse(yaml.replace(PLAIN_DESCRIPTION, quote)) : asWritten;
    if (document.errors.length > 0) throw problem;
    return document.toJS({ maxAliasCount: 10 });
  } catch (error) {
    throw new Error(`Its front matter is not valid YAML. ${oneLine(messageOf(error), 120)}`, { cause: error });
  }
}
