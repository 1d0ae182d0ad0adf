import * as z from 'zod';
import { DecisionFile, type Found } from '../../core/log/decision-file';
import type { Storage } from '../../core/log/storage';
import type { Entry } from './config/entries';

/** Without a digest, the user refused the server, whatever it becomes. */
const schema = z.object({ servers: z.array(z.object({ id: z.string(), digest: z.string().optional() })) });
export type Consents = z.infer<typeof schema>;

export const NO_CONSENTS: Consents = { servers: [] };

export function consentFile(storage: Storage): DecisionFile<Consents> {
  return new DecisionFile(storage, {
    name: 'mcp-consents',
    schema,
    empty: NO_CONSENTS,
    subject: 'decisions on MCP servers',
    advice: 'Send /mcp to see what you can do.',
  });
}

export function withDecision({ servers }: Consents, decision: Consents['servers'][number]): Consents {
  return { servers: [...servers.filter(({ id }) => id !== decision.id), decision] };
}

export function consentTo(entry: Entry, { servers }: Found<Consents>): 'given' | 'refused' | 'lapsed' | 'missing' {
  if (!entry.file) return 'given';
  const decision = servers.find(({ id }) => id === entry.id);
  if (!decision) return 'missing';
  if (!decision.digest) return 'refused';
  return decision.digest === entry.digest ? 'given' : 'lapsed';
}
