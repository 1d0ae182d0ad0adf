import type { Attachment } from '../../../shared/attachments';
import { isRunning } from '../../../shared/chats';
import { skillUntilReload } from '../../core/chat/active-skill';
import type { Chat } from '../../core/chat/chat';
import { oneLine } from '../../core/text';
import { decodeMarked } from '../../core/workspace/encoding';
import type { Catalog } from './catalog';
import { readFrontMatter } from './front-matter';

export interface Editor {
  /** By its path in the workspace. */
  openFile(path: string): Promise<void>;
  showText(name: string, text: string, extension: string): Promise<void>;
}

interface Typed {
  text: string;
  attachments?: Attachment[];
}

/** The first word, and the rest as it was typed. */
export function splitName(text: string): [name: string, rest: string] {
  const [start = '', name = ''] = /^\s*(\S*)\s*/.exec(text) ?? [];
  return [name, text.slice(start.length)];
}

export async function activateSkill(catalog: Catalog, chat: Chat, name: string | undefined): Promise<void> {
  const skill = name === undefined ? undefined : await catalog.named(name);
  await chat.choose({ skill: skill && skillUntilReload(skill.info.name, skill.info.origin) });
  if (skill) await catalog.startOwner(skill);
}

export async function openSkill(catalog: Catalog, editor: Editor, name: string): Promise<void> {
  const { info, text } = await catalog.named(name);
  await (info.origin === 'workspace' ? editor.openFile(info.location) : editor.showText(name, text, 'md'));
}

/** `/skill`. Returns what to announce. */
export async function switchSkill(catalog: Catalog, chat: Chat, { text, attachments = [] }: Typed): Promise<string> {
  const [word, message] = splitName(text);
  const name = word.toLowerCase();
  // The running turn would get the skill, and the message whichever is active when its turn comes.
  if (message && isRunning(chat.status.activity))
    throw new Error('Send a skill with a message once the agent has finished, or stop it first.');
  await activateSkill(catalog, chat, name === 'off' ? undefined : name);
  if (message) await chat.enqueue({ text: message, attachments, steers: false });
  return name === 'off' ? 'No skill is active.' : `The skill ${name} is active.`;
}

/** `/prompt`. The text goes as it is written: nothing in it is run or filled in. */
export async function sendPrompt(catalog: Catalog, chat: Chat, { text, attachments = [] }: Typed): Promise<void> {
  const [name, addition] = splitName(text);
  const prompt = (await catalog.checked()).prompts.get(name);
  if (!prompt)
    throw new Error(`No installed bundle has a prompt named "${oneLine(name, 80)}". Send /skills to list them.`);
  const { body } = readFrontMatter(decodeMarked(await prompt.read()) ?? '');
  await chat.enqueue({ text: [body.trim(), addition].filter(Boolean).join('\n\n'), attachments, steers: false });
}
