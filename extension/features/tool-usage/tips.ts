import * as z from 'zod';
import { counted } from '../../../shared/amounts';
import { isWithin } from '../../../shared/rows';
import type { ToolUsageTip } from '../../../shared/tool-usage';
import { sha256 } from '../../core/hash';
import type { ChatLog } from '../../core/log/chat-log';
import { JsonFile } from '../../core/log/json-file';
import { ledgerOf, replacedRows } from '../../core/log/log-state';
import { encodeText } from '../../core/log/storage';
import { Serial } from '../../core/serial';
import { hasFailed, settledTurns, type Attempt } from './attempts';
import { Excerpts } from './excerpts';
import type { ToolUsageParts } from './parts';
import { isPersistent, Patterns, type Pattern } from './patterns';
import { writeReport } from './report';

/** A tip reads no more than this of the chat's end, however long the chat or its last turn is. */
const MOST_ROWS = 400;
const MOST_DISMISSED = 2000;

/** Chat ids and digests of failures, the newest last. */
const dismissedTips = z.object({ dismissed: z.array(z.string()) });

export class Tips {
  private readonly file: JsonFile<z.infer<typeof dismissedTips>>;
  private readonly serial = new Serial();

  constructor(private readonly parts: ToolUsageParts) {
    this.file = new JsonFile(parts.storage, 'tool-usage.json', dismissedTips);
  }

  async forLastTurn(chatId: string): Promise<ToolUsageTip | undefined> {
    const dismissed = new Set((await this.serial.run(() => this.file.read()))?.dismissed);
    if (dismissed.has(chatId)) return undefined;
    const attempts = await lastAttempts(await this.parts.chats.logOf(chatId));
    const patterns = new Patterns();
    patterns.addTurn(attempts);
    const all = await Promise.all(patterns.strongest().patterns.map(withTopic));
    const fresh = all.filter(({ kind, topic }) => kind !== 'sequence' && !dismissed.has(topic));
    const lead = fresh.find(isPersistent);
    if (!lead) return undefined;

    const excerpts = new Excerpts(await this.parts.secrets());
    const failures = attempts.filter(hasFailed).length;
    const scope = `${counted(attempts.length, 'call')} at the end of one chat, of which ${failures} failed.`;
    const tool = excerpts.label(lead.tools[0]!);
    return {
      text:
        lead.kind === 'recovery'
          ? `${tool} took several tries.`
          : `${tool} failed ${lead.times} times in the same way.`,
      topics: [...new Set(fresh.map(({ topic }) => topic))],
      report: await writeReport(fresh, { scope, gaps: [] }, excerpts),
    };
  }

  /** Ends the tips in this chat, and those on the same failures in any chat of the workspace. */
  dismiss(chatId: string, topics: string[]): Promise<void> {
    return this.serial.run(async () => {
      if (await this.file.isNewer())
        throw new Error('A later release of Outrigger saved the dismissed tips. Update it.');
      const earlier = (await this.file.read())?.dismissed ?? [];
      await this.file.write({ dismissed: [...new Set([...earlier, ...topics, chatId])].slice(-MOST_DISMISSED) });
    });
  }
}

async function withTopic(pattern: Pattern): Promise<Pattern & { topic: string }> {
  return { ...pattern, topic: await sha256(encodeText(pattern.key)) };
}

/** Those since the last message that started a turn. None while it runs, or once it has been set aside. */
async function lastAttempts(log: ChatLog): Promise<Attempt[]> {
  const { title, turnOpen, rowCount } = log.state;
  const { turn } = ledgerOf(log.state);
  if (!turn || turnOpen || isWithin(replacedRows(log.state), turn.row)) return [];
  const attempts: Attempt[] = [];
  for await (const part of settledTurns({ title, log }, Math.max(turn.row, rowCount - MOST_ROWS)))
    attempts.push(...part);
  return attempts;
}
