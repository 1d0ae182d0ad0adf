import { containedSegments } from '../../core/extensions';
import { oneLine } from '../../core/text';
import { decodeMarked } from '../../core/workspace/encoding';
import type { Resource, Skill } from './skill';

const FOLDERS = ['references', 'assets', 'scripts'];
const MOST_LISTED = 100;
const MOST_BYTES = 256 * 1024;
const MENTION = /(?<![\w/.-])(?:\.\/)?((?:references|assets|scripts)\/[^\s"'`<>()[\]*#?]*[\p{L}\p{N}])/gu;

/** The resource paths that a text names. */
function mentionedResources(text: string): string[] {
  const paths = Array.from(text.matchAll(MENTION), ([, path]) => path!);
  return [...new Set(paths)].filter((path) => !path.split(/[/\\]/).includes('..'));
}

/** For the model: the paths and sizes of a skill's files, and none of their content. Empty when it has none. */
export async function describeResources({ body, files }: Skill): Promise<string> {
  const mentionedIn = (folder: string): Resource[] =>
    mentionedResources(body).flatMap((path) => (path.startsWith(`${folder}/`) ? { path } : []));
  const lists = FOLDERS.map((folder) => files.list(folder, MOST_LISTED + 1).catch(() => mentionedIn(folder)));
  const groups = await Promise.all(lists);
  const all = groups.flat();
  // The folders take turns, so that many references leave room for the scripts.
  const turns = groups.flatMap((group) => [...group.entries()]).sort(([a], [b]) => a - b);
  const listed = new Set(turns.slice(0, MOST_LISTED).map(([, resource]) => resource));
  if (all.length === 0) return '';
  return [
    'Its files, to read with skills_read_resource when you need them:',
    ...all
      .filter((each) => listed.has(each))
      .map(({ path, size }) => `- ${oneLine(path, 200)}${size === undefined ? '' : ` (${size} bytes)`}`),
    ...(all.length > MOST_LISTED ? [`Only ${MOST_LISTED} are listed.`] : []),
  ].join('\n');
}

/** The file's text, or why it is not given. Any file in the skill's folder counts, since many skills keep some at the top. */
export async function readResource(
  { files }: Skill,
  path: string,
): Promise<{ target: string; text: string } | { refusal: string }> {
  const { size, bytes, target = path } = await files.read(containedSegments(path), MOST_BYTES);
  if (!bytes) return { refusal: `${path} has ${size} bytes, which is over the limit of 256 KiB.` };
  const text = decodeMarked(bytes);
  return text === undefined ? { refusal: `${path} is a binary file of ${size} bytes.` } : { target, text };
}
