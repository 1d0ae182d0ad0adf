import type { ChatEvent } from '../../../shared/events';
import type { Follower } from '../../core/chat/follower';
import { WholeReplies } from '../../core/chat/whole-replies';
import { redactValue } from '../../core/redact-bounded';
import { Serial } from '../../core/serial';
import type { TraceFiles } from './trace-files';

const VERSION = 1;

/**
 * These repeat an event's content: `replay` as the provider's own data, the rest as shown. They have been cut, joined or
 * taken apart, so the redactor no longer knows a credential in them.
 */
const REPEATS = new Set(['replay', 'card', 'title', 'caution', 'summary', 'standIn', 'label']);

interface TracerParts {
  maxCharacters: number;
  secrets: { read(): Promise<string[]>; dispose(): void };
  print(line: string): void;
  files?: TraceFiles;
}

/** Writes each event as one line of JSON, redacted and bounded. */
export class Tracer implements Follower {
  private readonly replies = new WholeReplies();
  private readonly inOrder = new Serial();

  constructor(private readonly parts: TracerParts) {}

  async event(chatId: string, event: ChatEvent): Promise<void> {
    const reply = this.replies.apply(chatId, event);
    if (event.type === 'reply-text' || event.type === 'reply-reclassified') return;
    const { maxCharacters, secrets, print, files } = this.parts;
    const { type, at } = event;
    await this.inOrder.run(async () => {
      const data = redactValue({ ...fieldsOf(event), ...reply }, { known: await secrets.read(), maxCharacters });
      const line = JSON.stringify({ version: VERSION, time: new Date(at).toISOString(), chatId, type, data });
      print(line);
      files?.add(line);
    });
  }

  flush(): Promise<void> {
    return this.inOrder.run(async () => this.parts.files?.flush());
  }

  dispose(): void {
    void this.flush().then(() => this.parts.secrets.dispose());
  }
}

function fieldsOf(event: ChatEvent): object {
  const { type, at: _, ...fields } = event;
  // A checkpoint's summary and a chat's title repeat nothing.
  const kept = Object.entries(fields).filter(
    ([name]) => type === 'checkpoint' || type === 'renamed' || !REPEATS.has(name),
  );
  const origin = event.type === 'reply-ended' ? event.origin : undefined;
  // A gateway may take a credential in its query under any name.
  return { ...Object.fromEntries(kept), origin: origin && { ...origin, endpoint: origin.endpoint.split('?')[0] } };
}
