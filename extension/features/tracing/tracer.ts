import type { ChatEvent } from '../../../shared/events';
import type { Follower } from '../../core/chat/follower';
import { WholeReplies } from '../../core/chat/whole-replies';
import { redactValue } from '../../core/redact-bounded';
import { Serial } from '../../core/serial';
import type { TraceFiles } from './trace-files';

const VERSION = 1;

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
    const { type, at, ...fields } = event;
    await this.inOrder.run(async () => {
      // `replay` is the provider's own data, which is often encrypted, and repeats the reply.
      const shown = { ...fields, ...reply, replay: undefined };
      const data = redactValue(shown, { known: await secrets.read(), maxCharacters });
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
