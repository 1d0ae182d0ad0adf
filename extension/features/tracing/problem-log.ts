import type { Selection } from '../../../shared/models';
import type { Notice } from '../../../shared/notices';
import type { Chats } from '../../core/chat/chats';
import { oneLine } from '../../core/text';

export interface ProblemLogParts {
  chats: Chats;
  /** Throws when no model is set up. */
  labelOf(selection: Selection): string;
  log: Record<'error' | 'warn', (line: string) => void>;
  logError(error: unknown): void;
}

/** Writes every chat's errors and warnings to the log, with tracing off too, so that a report can quote them. */
export function logProblems(parts: ProblemLogParts): void {
  parts.chats.listen({
    event(chatId, event) {
      if (event.type === 'notice' && event.notice.level !== 'info')
        write(parts, chatId, event.notice).catch(parts.logError);
    },
  });
}

async function write({ chats, labelOf, log }: ProblemLogParts, chatId: string, notice: Notice): Promise<void> {
  const [{ state }, { redact }] = await Promise.all([chats.logOf(chatId), import('../../core/redact')]);
  const { selection } = state;
  let answerer = 'no model';
  try {
    answerer = selection.agents?.route?.label ?? labelOf(selection);
  } catch {
    // The notice says what is wrong with it.
  }
  const problem = redact(`${notice.title} ${notice.detail ?? ''}`);
  log[notice.level === 'error' ? 'error' : 'warn'](
    oneLine(`Chat ${chatId.slice(0, 8)}, ${answerer}: ${problem}`, 1000),
  );
}
