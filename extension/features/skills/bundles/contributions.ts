import type { Bundle } from '../../../../shared/bundles';
import { messageOf } from '../../../../shared/errors';
import type { SkillDeclaration } from '../../../../shared/skills';
import { parseSkill, readFrontMatter } from '../front-matter';
import type { Files } from './download';
import { filesNamedBy, lineOf, textOf, type Manifest } from './manifest';
import { folderOf, nameOf, SKILL_FILE, slugOf } from './paths';

export interface Reading {
  files: Files;
  manifest?: Manifest;
  diagnostics: string[];
}

/** What other agents would run or fill in. */
const ACTIVE_SYNTAX = /!`|\$ARGUMENTS|\$\{/;

export function findSkills(reading: Reading): (SkillDeclaration & { path: string })[] {
  const { files, manifest, diagnostics } = reading;
  const all = [...files.keys()].filter((path) => SKILL_FILE.test(nameOf(path)));
  const named = new Set(filesNamedBy(manifest, 'skills', files, diagnostics));
  const inPlace = all.filter((path) => !manifest || path.startsWith('skills/') || named.has(path));
  const candidates = inPlace.length > 0 ? inPlace : all.filter((path) => SKILL_FILE.test(path));
  // Of two copies of a skill, the one nearer the root is likelier to be the original.
  all.sort((a, b) => a.split('/').length - b.split('/').length);
  const folders: string[] = [];
  return readEach(reading, all, (path, text) => {
    if (!candidates.includes(path)) throw new Error('It is outside the plugin’s skill folders.');
    if (folders.some((folder) => path.startsWith(folder))) throw new Error('It is inside another skill’s folder.');
    const skill = { ...parseSkill(text), path };
    folders.push(folderOf(path));
    return skill;
  });
}

export function findPrompts(reading: Reading): Bundle['prompts'] {
  const { files, manifest, diagnostics } = reading;
  const usual = [...files.keys()].filter((path) => path.startsWith('commands/'));
  const paths = [...new Set([...usual, ...filesNamedBy(manifest, 'commands', files, diagnostics)])];
  const isPrompt = (path: string) => /\.md$/i.test(path) && !/^(readme|skill)\.md$/i.test(nameOf(path));
  return readEach(reading, paths.filter(isPrompt), (path, text) => {
    const name = slugOf((usual.includes(path) ? path.slice('commands/'.length) : nameOf(path)).slice(0, -'.md'.length));
    const { fields, body } = readFrontMatter(text);
    if (!name) throw new Error('Its file name has no letter or digit.');
    if (!body.trim()) throw new Error('It has no text.');
    if (ACTIVE_SYNTAX.test(body)) diagnostics.push(`${path} has commands or variables, which stay plain text.`);
    const opening = body.trim().split('\n', 1)[0]!.replace(/^#+/, '');
    return { name, description: lineOf(fields.description, 200) ?? lineOf(opening, 200) ?? '', path };
  });
}

/** A file that cannot be read, or whose name is taken, becomes a diagnostic. */
function readEach<Part extends { name: string; path: string }>(
  { files, diagnostics }: Reading,
  paths: string[],
  read: (path: string, text: string) => Part,
): Part[] {
  const parts = new Map<string, Part>();
  for (const path of paths) {
    try {
      const part = read(path, textOf(files.get(path)!));
      const first = parts.get(part.name);
      if (first) throw new Error(`${first.path} has the same name.`);
      parts.set(part.name, part);
    } catch (error) {
      diagnostics.push(`${path} is skipped. ${messageOf(error)}`);
    }
  }
  return [...parts.values()];
}
