import type { NumberSchema, PrimitiveSchemaDefinition, StringSchema } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import { isAnswered, type Answer, type AskedQuestion } from '../../../../shared/questions';
import { oneLine } from '../../../core/text';

export type Value = string | number | boolean | string[];

/** One property of a server's form, as a question. */
export interface Field {
  key: string;
  asked: AskedQuestion;
  /** Undefined when it is left empty. Throws an error for the user. */
  read(answer: Answer): Value | undefined;
}

interface Kind extends Pick<AskedQuestion, 'choices' | 'multiple' | 'initial'> {
  /** What it takes, such as "a whole number, at least 1". */
  rule?: string;
  /** Undefined when the answer breaks the rule. */
  parse(answer: Answer): Value | undefined;
}

interface Option {
  const: string | boolean;
  title: string;
}

const FORMATS = {
  email: { name: 'an email address', schema: z.email({ pattern: z.regexes.unicodeEmail }) },
  uri: { name: 'a URI', schema: z.url() },
  date: { name: 'a date such as 2030-12-31', schema: z.iso.date() },
  'date-time': { name: 'a time such as 2030-12-31T17:30:00Z', schema: z.iso.datetime({ offset: true }) },
};
const YES_OR_NO: Option[] = [
  { const: true, title: 'Yes' },
  { const: false, title: 'No' },
];

export function toField(key: string, schema: PrimitiveSchemaDefinition, isRequired: boolean): Field {
  const label = oneLine(schema.title || key, 200);
  const { rule, parse, ...shown } = kindOf(schema);
  const hint = [oneLine(schema.description ?? '', 500), rule && `(${rule})`].filter(Boolean).join(' ');
  return {
    key,
    asked: { ...shown, question: isRequired ? `${label} (required)` : label, hint },
    read(answer) {
      if (!isAnswered(answer) && !isRequired) return undefined;
      if (!isAnswered(answer) && !shown.multiple) throw new Error(`“${label}” is required.`);
      const value = parse(answer);
      if (value === undefined) throw new Error(`“${label}” takes ${rule ?? 'one of its choices'}.`);
      return value;
    },
  };
}

function kindOf(schema: PrimitiveSchemaDefinition): Kind {
  const titled = (values: string[], titles?: string[]) =>
    values.map((value, position) => ({ const: value, title: titles?.[position] ?? value }));
  if (schema.type === 'boolean') return oneOf(YES_OR_NO, schema.default);
  if (schema.type === 'array') {
    const { items, minItems, maxItems } = schema;
    const options = 'anyOf' in items ? items.anyOf : titled(items.enum);
    const range = rangeOf(minItems, maxItems);
    return {
      ...choicesOf(options, schema.default ?? []),
      multiple: true,
      rule: range && `${range} of its choices`,
      parse: ({ chosen }) =>
        isWithin(chosen.length, minItems, maxItems) ? chosen.map((position) => options[position]!.const) : undefined,
    };
  }
  if (schema.type !== 'string') return numberKind(schema);
  if ('oneOf' in schema) return oneOf(schema.oneOf, schema.default);
  if (!('enum' in schema)) return textKind(schema);
  return oneOf(titled(schema.enum, 'enumNames' in schema ? schema.enumNames : undefined), schema.default);
}

function oneOf(options: Option[], initial: unknown): Kind {
  return { ...choicesOf(options, [initial]), parse: ({ chosen }) => options[chosen[0] ?? -1]?.const };
}

function choicesOf(options: Option[], initial: unknown[]): Pick<Kind, 'choices' | 'initial'> {
  const chosen = options.flatMap((option, position) => (initial.includes(option.const) ? [position] : []));
  return { choices: options.map(({ title }) => oneLine(title, 200)), initial: { chosen, text: '' } };
}

function numberKind({ type, minimum, maximum, default: initial }: NumberSchema): Kind {
  const isRight = type === 'integer' ? Number.isSafeInteger : Number.isFinite;
  return {
    initial: { chosen: [], text: String(initial ?? '') },
    rule: [type === 'integer' ? 'a whole number' : 'a number', rangeOf(minimum, maximum)].filter(Boolean).join(', '),
    parse: ({ text }) => (isRight(Number(text)) && isWithin(Number(text), minimum, maximum) ? Number(text) : undefined),
  };
}

function textKind({ format, minLength, maxLength, default: initial }: StringSchema): Kind {
  const { name, schema = z.string() } = format ? FORMATS[format] : {};
  const range = rangeOf(minLength, maxLength);
  return {
    initial: { chosen: [], text: initial ?? '' },
    rule: [name, range && `${range} characters`].filter(Boolean).join(', ') || undefined,
    parse({ text: typed }) {
      const text = format ? typed.trim() : typed;
      return schema.safeParse(text).success && isWithin([...text].length, minLength, maxLength) ? text : undefined;
    },
  };
}

function isWithin(amount: number, least = -Infinity, most = Infinity): boolean {
  return amount >= least && amount <= most;
}

function rangeOf(least?: number, most?: number): string | undefined {
  if (least === undefined) return most === undefined ? undefined : `at most ${most}`;
  return most === undefined ? `at least ${least}` : `${least} to ${most}`;
}
