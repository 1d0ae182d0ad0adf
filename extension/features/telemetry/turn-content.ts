import type { ChatEvent } from '../../../shared/events';
import type { ReplyText } from '../../core/chat/whole-replies';
import { redactBounded } from '../../core/redact-bounded';
import type { TelemetrySettings } from './settings';

const MOST_PROMPTS = 20;

/** The text of one turn that the user has opted in to, redacted and bounded. A span has no other source of text. */
export class TurnContent {
  readonly prompts: string[] = [];
  /** These three are by row. */
  readonly responses: Map<number, string> = new Map();
  readonly toolArguments: Map<number, string> = new Map();
  readonly toolResults: Map<number, string> = new Map();

  constructor(private readonly settings: TelemetrySettings) {}

  /** `reply` is the one that the event ends. */
  apply(event: ChatEvent, reply: ReplyText | undefined, known: string[]): void {
    const { settings } = this;
    const safe = (text: string) => redactBounded(text, { known, maxCharacters: settings.maxContentCharacters });
    if (event.type === 'user' && settings.includePrompts && this.prompts.length < MOST_PROMPTS) {
      this.prompts.push(safe(event.text));
    } else if (event.type === 'reply-ended' && settings.includeResponses && reply?.answer && event.row !== undefined) {
      this.responses.set(event.row, safe(reply.answer));
    } else if (event.type === 'call' && settings.includeToolArguments) {
      this.toolArguments.set(event.row, safe(event.arguments));
    } else if (event.type === 'call-ended' && settings.includeToolResults) {
      this.toolResults.set(event.row, safe(event.content));
    }
  }
}
