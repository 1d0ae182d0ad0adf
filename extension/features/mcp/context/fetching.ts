import type { ContentBlock, Prompt } from '@modelcontextprotocol/sdk/types.js';
import { fromBase64 } from '../../../../shared/base64';
import { messageOf } from '../../../../shared/errors';
import type { Resources } from '../../../core/machine-facts';
import { oneLine } from '../../../core/text';
import { decodeMarked } from '../../../core/workspace/encoding';
import type { ReadyServer } from './port';
import { parseArguments } from './prompt-arguments';

/** A message waits for what is being attached. */
const PATIENCE_MS = 20_000;
const MOST_PROMPT_CHARACTERS = 200_000;

export async function readResource(server: ReadyServer, uri: string): ReturnType<Resources['read']> {
  const { contents } = await ask(server, (signal) => server.connection.readResource(uri, signal));
  const [first, second] = contents;
  if (first && !second && 'blob' in first && /^image\/(?!svg)/.test(first.mimeType ?? ''))
    return { imageBase64: first.blob };
  const texts = contents.map((part) => ('text' in part ? part.text : decodeMarked(fromBase64(part.blob))));
  if (texts.includes(undefined)) throw new Error('It is neither text nor one image.');
  return { text: texts.join('\n\n') };
}

/** The prompt's messages as one text. */
export async function readPrompt(server: ReadyServer, prompt: Prompt, typed: string): Promise<string> {
  const input = parseArguments(prompt, typed);
  const { messages } = await ask(server, (signal) => server.connection.getPrompt(prompt.name, input, signal));
  const isDialogue = messages.some(({ role }) => role !== 'user');
  const text = messages
    .map(({ role, content }) => (isDialogue ? `${role === 'user' ? 'User' : 'Assistant'}: ` : '') + textOf(content))
    .join('\n\n')
    .trim();
  if (!text) throw new Error(`${server.name} gave an empty prompt.`);
  if (text.length > MOST_PROMPT_CHARACTERS) throw new Error(`${server.name} gave a prompt of over 200,000 characters.`);
  // With a space first, no text of a server's is taken for a command.
  return text.startsWith('/') ? ` ${text}` : text;
}

function textOf(content: ContentBlock): string {
  if (content.type === 'text') return content.text;
  if (content.type === 'resource_link') return content.uri;
  if (content.type !== 'resource') return `[The prompt’s ${content.type} was left out.]`;
  const { resource } = content;
  return 'text' in resource ? resource.text : `[The binary resource ${resource.uri} was left out.]`;
}

async function ask<Value>({ name }: ReadyServer, request: (signal: AbortSignal) => Promise<Value>): Promise<Value> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    return await request(signal);
  } catch (error) {
    const cause = signal.aborted
      ? `did not answer within ${PATIENCE_MS / 1000} seconds.`
      : `answered: ${oneLine(messageOf(error), 300)}`;
    throw new Error(`${name} ${cause}`, { cause: error });
  }
}
