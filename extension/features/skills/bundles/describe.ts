import type { Bundle, BundleSource } from '../../../../shared/bundles';
import { sha256 } from '../../../core/hash';
import { isObject } from '../../../core/json';
import { decodeText } from '../../../core/log/storage';
import { oneLine } from '../../../core/text';
import { findPrompts, findSkills } from './contributions';
import { findDisabled } from './disabled';
import type { Download } from './download';
import { findLicense } from './license';
import { lineOf, readManifest } from './manifest';
import { folderOf, slugOf } from './paths';

const LFS_POINTER = 'version https://git-lfs.github.com/spec/';
const MOST_DEPENDENCIES = 50;

/** The same files always give the same description. */
export async function describeBundle(download: Download, source: BundleSource, server: string): Promise<Bundle> {
  const diagnostics: string[] = [];
  const manifest = readManifest(download.files, diagnostics);
  const reading = { files: download.files, manifest, diagnostics };
  const fields = manifest?.fields ?? {};

  const skills = findSkills(reading);
  const format = manifest?.format ?? (skills.some(({ path }) => !folderOf(path)) ? 'skill' : 'collection');
  // In a skill's own folder, a Markdown file is a resource.
  const prompts = format === 'skill' ? [] : findPrompts(reading);
  const roots = [...new Set(['', ...skills.map(({ path }) => folderOf(path))])];
  const hooks = roots.map((root) => `${root}hooks/outrigger.json`).filter((path) => download.files.has(path));
  const disabled = findDisabled(reading, roots, [...hooks, ...[...skills, ...prompts].map(({ path }) => path)]);
  const declared = [fields, ...skills].flatMap(({ license }) => lineOf(license, 100) ?? []);
  const licensing = findLicense(download, declared, roots);

  const files: Bundle['files'] = [];
  for (const [path, bytes] of download.files) {
    files.push({ path, size: bytes.length, sha256: await sha256(bytes) });
    const isPointer = decodeText(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER;
    if (isPointer) diagnostics.push(`${path} is a Git LFS pointer. Its content is not fetched.`);
  }

  const identity = (format === 'skill' && skills[0]) || fields;
  return {
    name: slugOf(lineOf(identity.name, 200) ?? '') || nameFor(source),
    version: lineOf(fields.version, 40),
    description: lineOf(identity.description, 300),
    format,
    source,
    server,
    digest: await sha256(files.map((file) => `${file.sha256}  ${file.path}\n`).join('')),
    license: licensing.license,
    size: files.reduce((sum, file) => sum + file.size, 0),
    files,
    skills: skills.map(({ name, path }) => ({ name, path })),
    prompts,
    hooks,
    disabled,
    requirements: [...dependenciesIn(fields), ...skills.flatMap(requirementsOf)],
    diagnostics: [...licensing.diagnostics, ...diagnostics],
  };
}

/** With the owner, because so many repositories and folders are called "skills". */
function nameFor({ repository, subpath }: BundleSource): string {
  const folder = subpath.split('/').findLast((name) => name !== 'skills') ?? '';
  return slugOf(`${repository} ${folder}`);
}

function dependenciesIn({ dependencies }: Record<string, unknown>): string[] {
  const entries: unknown[] = Array.isArray(dependencies) ? dependencies.slice(0, MOST_DEPENDENCIES) : [];
  const names = entries.flatMap((entry) => lineOf(isObject(entry) ? entry.name : entry, 100) ?? []);
  return names.map((name) => `The plugin ${name}, which is not installed with it.`);
}

function requirementsOf({ name, compatibility, allowedTools }: ReturnType<typeof findSkills>[number]): string[] {
  return [
    ...(compatibility ? [`${name}: ${oneLine(compatibility, 200)}`] : []),
    ...(allowedTools ? [`${name} names tools, which still need your approval: ${oneLine(allowedTools, 200)}`] : []),
  ];
}

/** Undefined for a bundle that can be installed. */
export function obstacleTo({ format, skills, prompts, hooks, diagnostics }: Bundle): string | undefined {
  if (format === 'gemini-extension') {
    return 'A Gemini extension can be traced, but not installed. To use its skills, choose their folder.';
  }
  if (skills.length + prompts.length + hooks.length > 0) return undefined;
  const causes = diagnostics.filter((line) => line.includes(' is skipped. ')).slice(0, 5);
  return ['This folder has no skill, prompt or hook that Outrigger can use.', ...causes].join('\n');
}
