import type { McpServerInfo } from '../../../shared/mcp';
import type { Found } from '../../core/log/decision-file';
import type { Entry } from './config/entries';
import type { UsableEntry } from './config/resolve';
import { consentTo, type Consents } from './consents';
import type { Link } from './link';

/** Whether a server may be contacted, or why not. */
export type Standing =
  | { entry: UsableEntry; state: 'allowed' }
  | { entry: Entry; state: 'needs-consent' | 'refused' | 'disabled' | 'unusable'; problem?: string };

const LAPSED = 'It has changed since you allowed it.';

/** Of servers with one name, the first that is allowed has it. */
export function standingsOf(entries: Entry[], consents: Found<Consents>): Standing[] {
  return entries.map((entry): Standing => {
    const { recipe, name } = entry;
    if (entry.isOff) return { entry, state: 'disabled' };
    if (!recipe) return { entry, state: 'unusable', problem: entry.problem };
    const consent = consentTo(entry, consents);
    if (consent === 'refused') return { entry, state: 'refused' };
    const owner = entries.find((each) => each.name === name && each.recipe && consentTo(each, consents) === 'given');
    if (owner && owner !== entry) {
      const problem = `Another server has this name, in ${owner.file?.path ?? 'your settings'}.`;
      return { entry, state: 'unusable', problem };
    }
    if (consent === 'given') return { entry: { ...entry, recipe }, state: 'allowed' };
    return { entry, state: 'needs-consent', problem: consent === 'lapsed' ? LAPSED : undefined };
  });
}

export function infoOf(standing: Standing, link: Link | undefined): McpServerInfo {
  const { id, name, file, facts, digest } = standing.entry;
  const info = { id, name, file: file?.path, facts, digest };
  if (standing.state !== 'allowed') return { ...info, state: standing.state, problem: standing.problem };
  const session = link?.session;
  const server = session?.connection.server;
  return {
    ...info,
    state: link?.state ?? 'connecting',
    problem: link?.problem ?? session?.scopeProblem ?? session?.problem,
    needsMoreScope: session?.scopeProblem ? true : undefined,
    identity: server && `${server.name} ${server.version}, over ${server.transport}`.slice(0, 200),
    counts: session && {
      tools: session.tools.length,
      resources: session.resources.length,
      prompts: session.prompts.length,
    },
    log: link?.log || undefined,
  };
}
