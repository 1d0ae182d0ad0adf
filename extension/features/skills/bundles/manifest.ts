import type { BundleFormat } from '../../../../shared/bundles';
import { messageOf } from '../../../../shared/errors';
import { isObject } from '../../../core/json';
import { parseJsonc } from '../../../core/jsonc';
import { oneLine } from '../../../core/text';
import { decodeMarked } from '../../../core/workspace/encoding';
import type { Files } from './download';
import { isSafePath, quoted, SKILL_FILE } from './paths';

const LARGEST_TEXT = 256 * 1024;
const DEEPEST = 32;
const MOST_PLACES = 1000;

/** The first that a bundle has decides its format. */
const MANIFESTS: { path: string; format: BundleFormat }[] = [
  { path: '.claude-plugin/plugin.json', format: 'claude-plugin' },
  { path: '.codex-plugin/plugin.json', format: 'openai-plugin' },
  { path: 'gemini-extension.json', format: 'gemini-extension' },
];

export interface Manifest {
  path: string;
  format: BundleFormat;
  fields: Record<string, unknown>;
}

/** Throws the reason why a file cannot be read as text. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > LARGEST_TEXT) throw new Error('It is larger than 256 KiB.');
  const text = decodeMarked(bytes);
  if (text === undefined) throw new Error('It is not a text file.');
  return text;
}

export function readManifest(files: Files, diagnostics: string[]): Manifest | undefined {
  const [first, ...others] = MANIFESTS.filter(({ path }) => files.has(path));
  // A skill that also describes itself to Gemini is still a skill, and can be installed as one.
  const isSkill = first?.format === 'gemini-extension' && [...files.keys()].some((path) => SKILL_FILE.test(path));
  if (!first || isSkill) return undefined;
  diagnostics.push(...others.map(({ path }) => `${path} is not read, because ${first.path} describes this bundle.`));
  try {
    return { ...first, fields: parseObject(textOf(files.get(first.path)!)) };
  } catch (error) {
    throw new Error(`${first.path} cannot be used. ${messageOf(error)}`, { cause: error });
  }
}

function parseObject(text: string): Record<string, unknown> {
  const value = parseJsonc(text, DEEPEST);
  if (!isObject(value)) throw new Error('It must hold an object.');
  return value;
}

/** A field that is a text, as one short line. */
export function lineOf(value: unknown, length: number): string | undefined {
  return (typeof value === 'string' && oneLine(value, length)) || undefined;
}

/** The files at or below the places that a manifest's field names. */
export function filesNamedBy(
  manifest: Manifest | undefined,
  field: string,
  files: Files,
  diagnostics: string[],
): string[] {
  const places = [manifest?.fields[field]].flat().filter((value) => typeof value === 'string');
  const paths = [...files.keys()];
  if (places.length > MOST_PLACES) throw new Error(`${manifest?.path} names too many paths in "${field}".`);
  const named = [...new Set(places)].flatMap((written) => {
    const place = written.replace(/^\.(\/|$)/, '').replace(/(?<=.)\/$/, '');
    const found = paths.filter((path) => !place || path === place || path.startsWith(`${place}/`));
    const fault = place && !isSafePath(place) ? 'is not a path within the bundle' : 'does not exist';
    if (found.length === 0) diagnostics.push(`${manifest?.path}: ${quoted(written)} in "${field}" ${fault}.`);
    return found;
  });
  return [...new Set(named)];
}
