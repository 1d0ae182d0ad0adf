import { Asker, type AskerParts } from '../../asker';
import type { Clearance } from '../../parts';
import { Completer, type CompletionSettings, type Cursor } from '../completer';

const DEFAULTS = {
  languages: {},
  systemPrompt: '',
  maxPrefixCharacters: 4000,
  maxSuffixCharacters: 1500,
  maxTokens: 128,
  delayMs: 350,
};

/** A completer as an editor drives it: each call cancels the one before. `‸` marks the cursor. */
export function completerRig(resolve: AskerParts['resolve'], changes: Partial<CompletionSettings> = {}) {
  const settings = { ...DEFAULTS, ...changes };
  const lines: string[] = [];
  const log = (line: string) => void lines.push(line);
  const shown: (string | undefined)[] = [];
  const asker: Asker = new Asker({ resolve, log, onProblemChanged: () => shown.push(asker.problem) });
  const completer = new Completer({ asker, log, clear: async () => rig.clearance, settings: () => settings });
  let call = new AbortController();
  const rig = {
    asker,
    completer,
    lines,
    shown,
    clearance: { path: 'src/a.ts' } as Clearance,
    cancel: () => call.abort(),
    at(text: string, more: Partial<Cursor> = {}) {
      call.abort();
      call = new AbortController();
      const [before = '', after = ''] = text.split('‸');
      const cursor = {
        uri: 'file:///src/a.ts',
        languageId: 'typescript',
        opening: '',
        lineEnding: '\n',
        isAsking: false,
        offset: before.length,
        before: before.slice(-settings.maxPrefixCharacters),
        after: after.slice(0, settings.maxSuffixCharacters),
      };
      return completer.complete({ ...cursor, ...more }, call.signal);
    },
  };
  return rig;
}
