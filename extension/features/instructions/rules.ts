import type { ContextItem, ContextQuery, ContextSource } from '../../core/context-source';
import { head } from '../../core/text';
import { locate } from '../../core/workspace/paths';
import type { Workspace } from '../../core/workspace/workspace';
import { fitRules, mostFiles, type Cut } from './budget';
import { FOLDER_FILES, InstructionFiles, type Found } from './instruction-files';

export interface RuleSettings {
  /** The user's own, for every workspace. */
  rules: string[];
  maxCharacters: number;
}

const KEY_PREFIX = 'instructions:';
const OWN_KEY = 'rules:own';
const SURPLUS_KEY = 'rules:surplus';
const NAMED_SURPLUS = 5;

/** Every rule is an item with a key, so a change or a removal is appended, and nothing else is sent again. */
export function watchRules(
  workspace: Workspace,
  settings: () => RuleSettings,
): { source: ContextSource; dispose(): void } {
  const files = new InstructionFiles(workspace);
  const watchers = FOLDER_FILES.map((name) => workspace.watch(name, () => files.forget()));

  async function fileItems({ files: used, knownKeys, limits }: ContextQuery): Promise<ContextItem[]> {
    const { maxCharacters } = settings();
    const known = knownKeys.filter((key) => key.startsWith(KEY_PREFIX)).map((key) => key.slice(KEY_PREFIX.length));
    const all = await files.applyingTo([...used, ...known]);
    const place = ({ file }: Found) => (known.includes(file.uri) ? known.indexOf(file.uri) : known.length);
    const general = all.filter(({ folder }) => folder.segments.length === 0);
    const nested = all.filter(({ folder }) => folder.segments.length > 0).toSorted((a, b) => place(a) - place(b));
    const surplus = general.splice(mostFiles(limits));
    const cuts = fitRules(general, nested, maxCharacters, limits);
    const given = [...general, ...nested];
    const gone = known.filter((uri) => !given.some(({ file }) => file.uri === uri));
    return [
      ...given.map((found) => itemFor(found, cuts.get(found))),
      ...gone.map((uri) => withdrawal(KEY_PREFIX + uri, locate(workspace, uri)?.path ?? uri)),
      ...(surplus.length > 0 || knownKeys.includes(SURPLUS_KEY) ? [surplusItem(surplus)] : []),
    ];
  }

  return {
    async source(query) {
      const readsFiles = workspace.isTrusted() && query.scope?.kind !== 'file';
      return [...ownItems(settings().rules, query.knownKeys), ...(readsFiles ? await fileItems(query) : [])];
    },
    dispose: () => watchers.forEach((watcher) => watcher.dispose()),
  };
}

function ownItems(rules: string[], knownKeys: string[]): ContextItem[] {
  const name = 'the setting outrigger.rules';
  const lines = rules.filter((rule) => rule.trim()).map((rule) => `- ${rule.trim()}`);
  if (lines.length === 0) return knownKeys.includes(OWN_KEY) ? [withdrawal(OWN_KEY, name)] : [];
  const text = `The user's own rules, in place of any earlier version:\n\n${lines.join('\n')}`;
  return [{ key: OWN_KEY, text, label: { kind: 'rules', name: 'Your settings' } }];
}

function withdrawal(key: string, source: string): ContextItem {
  const text = `The instructions from ${source} were removed and no longer apply.`;
  return { key, text, label: { kind: 'rules', name: `Withdrawal of ${source}` } };
}

function surplusItem(surplus: Found[]): ContextItem {
  const label = { kind: 'rules' as const, name: 'Note of files that were not loaded' };
  if (surplus.length === 0) return { key: SURPLUS_KEY, text: 'There are no longer too many rule files.', label };
  const named = surplus.slice(0, NAMED_SURPLUS).map(({ file }) => file.path);
  const more = surplus.length > named.length ? ` and ${surplus.length - named.length} more` : '';
  const warning = `There are too many rule files, so these were not loaded: ${named.join(', ')}${more}.`;
  return { key: SURPLUS_KEY, text: warning, warning, label: { ...label, leftOut: [warning] } };
}

function itemFor({ file, folder, text, problem, passedOver }: Found, cut: Cut | undefined): ContextItem {
  const item = (content: string, warning?: string): ContextItem => {
    const leftOut = [warning ?? [], passedOver].flat();
    return { key: KEY_PREFIX + file.uri, text: content, warning, label: { kind: 'rules', name: file.path, leftOut } };
  };
  if (problem) {
    const warning = `The instructions in ${file.path} were not loaded. ${problem}`;
    return item(warning, warning);
  }
  const under = folder.segments.length > 0 ? `${folder.path}/ (they outrank those from folders above)` : folder.path;
  const scope = folder.path === '.' ? 'the workspace' : `files under ${under}`;
  const heading = `Instructions from ${file.path}, for ${scope}, in place of any earlier version:`;
  if (!cut) return item(`${heading}\n\n${text}`);
  const kept = head(text, cut.length);
  const fact = `${file.path} was cut to ${kept.length} of its ${text.length} characters`;
  const cause =
    cut.cause === 'window'
      ? 'Rules may take a quarter of this model’s window.'
      : 'The limit is the setting outrigger.instructions.maxCharacters.';
  return item(`${heading}\n\n${kept}\n\n[${fact}. Read the file for the rest.]`, `${fact}. ${cause}`);
}
