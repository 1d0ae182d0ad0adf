import type { ModelCall, ToolSpec } from '../../core/model';
import { isObject, parseJson } from '../../core/json';

export const callOpeners = ['<tool_call>', '<function='];

export interface WrittenCall {
  call: ModelCall;
  /** How much of the text it took. */
  length: number;
  wellFormed: boolean;
}

/** Reads the call with which a text starts, as JSON in `<tool_call>` or as `<function=…>` with parameters. */
export function readCall(text: string, tools: ToolSpec[]): WrittenCall | undefined {
  const start = /^(<tool_call>\s*(```\w*\s*)?)?/.exec(text)?.[0].length ?? 0;
  const body = text.slice(start);
  const read = body.startsWith('{') ? readJsonCall(body) : readFunctionCall(body, tools);
  if (!read) return undefined;
  const closing = /^((\s*```)?\s*<\/tool_call>)?/.exec(body.slice(read.length))?.[0].length ?? 0;
  return { ...read, length: start + read.length + closing };
}

/** Whether more than its own tag opens a call in this markup. */
export function quotesCall(markup: string): boolean {
  return callOpeners.some((tag) => markup.includes(tag, 1));
}

function readJsonCall(text: string): WrittenCall {
  const length = objectLength(text);
  const value = parseJson(text.slice(0, length));
  if (!isObject(value) || typeof value.name !== 'string') {
    return malformed(text, /"name"\s*:\s*"([^"]*)"/.exec(text)?.[1] ?? '');
  }
  const { name, ...others } = value;
  const given = others.arguments ?? others.parameters ?? others;
  const call = { id: '', name, arguments: typeof given === 'string' ? given : JSON.stringify(given) };
  return { call, length, wellFormed: true };
}

/** Counts braces outside strings, because a string may hold the closing tag. Zero if the object never ends. */
function objectLength(text: string): number {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if (character === '{') depth++;
    else if (character === '}' && --depth === 0) return at + 1;
  }
  return 0;
}

function readFunctionCall(text: string, tools: ToolSpec[]): WrittenCall | undefined {
  const [opening, name] = /^<function=([^<>\s]+)>\s*/.exec(text) ?? [];
  if (!opening || !name) return undefined;
  const rest = text.slice(opening.length);
  const parameters = [...rest.matchAll(/<parameter=([^<>\s]+)>\n?([^]*?)\n?<\/parameter>\s*/gy)];
  // Llama writes one JSON object in place of the parameters.
  const json = rest.startsWith('{') ? rest.slice(0, objectLength(rest)) : '';
  const length = json.length + parameters.reduce((sum, [whole]) => sum + whole.length, 0);
  const closing = /^\s*<\/function>/.exec(rest.slice(length));
  // The end of a quoted call's parameter would pass for the value's own, and cut it short.
  const isCut = parameters.some(([, , value = '']) => /<function=[^<>\s]+>\s*<parameter=/.test(value));
  if (!closing || isCut) return malformed(text, name);
  const tool = tools.find((candidate) => candidate.name === name);
  const values = parameters.map(([, key = '', value = '']) => [key, typed(value, key, tool)]);
  const call = { id: '', name, arguments: json || JSON.stringify(Object.fromEntries(values)) };
  return { call, length: opening.length + length + closing[0].length, wellFormed: true };
}

/** The markup has no types, so the tool's schema says whether "12" is a text or a number. */
function typed(value: string, key: string, tool: ToolSpec | undefined): unknown {
  const properties = tool?.parameters.properties;
  const property = isObject(properties) ? properties[key] : undefined;
  const isText = !isObject(property) || [property.type].flat().includes('string');
  return isText ? value : (parseJson(value) ?? value);
}

/** Its arguments do not parse, so the model is told and can try again. */
function malformed(text: string, name: string): WrittenCall {
  const own = malformedLength(text);
  const balanced = text.startsWith('{') ? objectLength(text) : 0;
  // The end that was found may be part of what it quotes, and more calls may be quoted after it.
  const length = quotesCall(text.slice(0, Math.max(own, balanced))) ? text.length : own;
  return { call: { id: '', name, arguments: `<tool_call>${text.slice(0, length)}` }, length, wellFormed: false };
}

/** One that is never closed ends with its last value. One that is cut short within a value takes all the text. */
function malformedLength(text: string): number {
  const valueEnd = text.includes('<parameter=') && !text.startsWith('{') ? '</parameter>' : '\\}';
  const beforeNextTag = `${valueEnd}(?=[ \\t\\r]*\\n\\s*<(tool_call>|function=|tool_result))`;
  const end =
    new RegExp(`</function>|(?=</tool_call>)|${beforeNextTag}`).exec(text) ??
    new RegExp(`[^]*${valueEnd}(?=[ \\t]*$)(?!\\s*<parameter=)`, 'my').exec(text);
  const length = lengthThrough(end, text);
  // A brace within a string is content, and so is any markup after it.
  const isContent = text[length - 1] === '}' && endsWithinString(text.slice(0, length));
  return isContent ? lengthThrough(/<\/function>|(?=<\/tool_call>)/.exec(text), text) : length;
}

function lengthThrough(end: RegExpExecArray | null, text: string): number {
  return end ? end.index + end[0].length : text.length;
}

function endsWithinString(json: string): boolean {
  return json.replace(/\\[^]?|[^"\\]+/g, '').length % 2 === 1;
}
