import type { ModelEvent } from '../../core/model';
import type { OllamaBody } from './request';

const charactersPerToken = 4;

/** Ollama cuts a prompt that does not fit and answers as usual. Only its count of the tokens read gives that away. */
export function shortfallWarning(body: OllamaBody, tokensRead: number | undefined): ModelEvent | undefined {
  if (!tokensRead) return undefined;
  const window = body.options.num_ctx;
  const sent = estimateTokens(body);
  // The estimate is rough, so it takes a wider gap to doubt a prompt that should have fitted.
  const fellShort = sent - tokensRead > 1000 && tokensRead < sent * (sent > window ? 0.8 : 0.4);
  if (!fellShort && tokensRead < window) return undefined;
  return {
    type: 'warning',
    title: 'Ollama read only part of this chat.',
    detail:
      `It read ${tokensRead} of about ${Math.max(sent, tokensRead)} tokens, with a context window of ${window}. ` +
      'Raise outrigger.ollama.contextWindow or the profile’s contextWindowTokens, or start a new chat.',
  };
}

// Thinking is left out, because most templates drop it.
function estimateTokens({ messages, tools }: OllamaBody): number {
  const lengths = messages.map(({ content, tool_calls }) => content.length + JSON.stringify(tool_calls ?? '').length);
  const characters = lengths.reduce((sum, length) => sum + length, JSON.stringify(tools ?? '').length);
  return Math.round(characters / charactersPerToken);
}
