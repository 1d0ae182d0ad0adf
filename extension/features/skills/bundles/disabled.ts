import type { Bundle } from '../../../../shared/bundles';
import { isObject } from '../../../core/json';
import type { Reading } from './contributions';
import { filesNamedBy } from './manifest';

interface Kind {
  kind: string;
  /** Its usual place, from the root. */
  place: RegExp;
  /** The manifest's field that names more of them, or holds them. */
  field?: string;
  /** A skill's own folder may hold one too. */
  isInSkills?: boolean;
  reason: string;
}

/** A file is of the first kind that fits. */
const KINDS: Kind[] = [
  {
    kind: 'hook',
    place: /^(hooks\/)?hooks\.json$/,
    field: 'hooks',
    isInSkills: true,
    reason: 'Native hooks never run.',
  },
  { kind: 'mcp', place: /^\.?mcp\.json$/, field: 'mcpServers', reason: 'A bundle cannot start an MCP server.' },
  { kind: 'lsp', place: /^\.lsp\.json$/, field: 'lspServers', reason: 'A bundle cannot start a language server.' },
  { kind: 'app', place: /^\.app\.json$/, field: 'apps', reason: 'A bundle cannot connect an app.' },
  { kind: 'monitor', place: /^monitors\//, field: 'monitors', reason: 'A bundle cannot start a monitor.' },
  { kind: 'agent', place: /^agents\/(?!openai\.yaml$)/, field: 'agents', reason: 'A bundle cannot define an agent.' },
  {
    kind: 'policy',
    place: /^(policies\/|settings\.json$)/,
    field: 'excludeTools',
    reason: 'A bundle cannot change settings or permissions.',
  },
  { kind: 'style', place: /^output-styles\//, field: 'outputStyles', reason: 'Output styles are not applied.' },
  { kind: 'context', place: /^GEMINI\.md$/, field: 'contextFileName', reason: 'Context files are not loaded.' },
  { kind: 'command', place: /^commands\/.*\.toml$/, reason: 'Only Markdown commands become prompts.' },
  {
    kind: 'script',
    place: /^(scripts|bin|hooks)\/|\.(sh|bash|ps1|bat|cmd|py|[cm]?js|rb)$/,
    isInSkills: true,
    reason: 'Scripts are kept as text and never run.',
  },
];

/** `roots` are the bundle's own folder and those of its skills. `active` holds the paths that are in use. */
export function findDisabled(
  { files, manifest, diagnostics }: Reading,
  roots: string[],
  active: string[],
): Bundle['disabled'] {
  const unclaimed = new Set(files.keys());
  for (const path of active) unclaimed.delete(path);
  return KINDS.flatMap(({ kind, place, field = '', isInSkills, reason }) => {
    const fits = (path: string) =>
      (isInSkills ? roots : ['']).some((root) => path.startsWith(root) && place.test(path.slice(root.length)));
    // The tools that a Gemini extension excludes are names, not paths.
    const namesPaths = kind !== 'policy';
    const named = field && namesPaths ? filesNamedBy(manifest, field, files, diagnostics) : [];
    const paths = [...named, ...[...unclaimed].filter(fits)].filter((path) => unclaimed.delete(path));
    const values = [manifest?.fields[field] ?? []].flat();
    if (manifest && values.some((value) => isObject(value) || !namesPaths)) paths.push(manifest.path);
    return paths.map((path) => ({ kind, path, reason }));
  });
}
