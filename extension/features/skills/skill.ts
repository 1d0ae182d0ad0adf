import type { SkillInfo, SkillOrigin, Skipped } from '../../../shared/skills';
import { sha256 } from '../../core/hash';
import { parseSkill } from './front-matter';

export const FILE_NAMES: string[] = ['SKILL.md', 'skill.md'];
export const MOST_SKILL_BYTES: number = 1024 * 1024;

export interface Resource {
  /** Within the skill's folder. */
  path: string;
  size?: number;
}

/** The files beside a `SKILL.md`. */
export interface SkillFiles {
  /** At most `most` of those under one folder. Rejects where folders cannot be listed. */
  list(folder: string, most: number): Promise<Resource[]>;
  /** Gives only the size of a file that is larger than `mostBytes`. `target` is where its links lead. */
  read(segments: string[], mostBytes: number): Promise<{ size: number; bytes?: Uint8Array; target?: string }>;
}

export interface Skill {
  info: SkillInfo;
  /** All of its `SKILL.md`, and the part after the front matter. */
  text: string;
  body: string;
  files: SkillFiles;
}

/** What one source holds, the strongest first. */
export type Findings = (Skill | Skipped)[];

interface SkillFile {
  origin: SkillOrigin;
  location: string;
  /** Where the skill must have its folder's name. */
  folderName?: string;
  text: string | undefined;
  bytes: Uint8Array;
  files: SkillFiles;
}

/** Throws the reason why it is no skill. */
export async function skillFrom({ origin, location, folderName, text, bytes, files }: SkillFile): Promise<Skill> {
  if (text === undefined) throw new Error('It is not a text in UTF-8 or UTF-16.');
  const { body, ...declared } = parseSkill(text, folderName);
  return { info: { ...declared, origin, location, digest: await sha256(bytes) }, text, body, files };
}
