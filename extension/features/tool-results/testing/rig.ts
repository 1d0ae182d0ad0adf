import { chatRig, read, tool } from '../../../testing/chat-rig';
import { resultTools } from '../tools';

export const numbered = (lines: number) =>
  Array.from({ length: lines }, (_, line) => `line ${line} of the log`).join('\n');
export const refIn = (result: string) => /result-\d+-\w{8}/.exec(result)![0];
export const call = (name: string, input: object) => ({ name, arguments: input });

/** The line of JSON that starts a page, and the text after it. */
export function parsePage(result: string) {
  const [first, ...rest] = result.split('\n');
  return { ...JSON.parse(first!), text: rest.join('\n') };
}

/** A chat whose `files_read` gives `texts[path]`. `usable` is the model's window less its reserve. */
export async function resultsRig(texts: Record<string, string>, usable?: number, profile?: object) {
  const limits = usable && { contextWindowTokens: usable + 1000, reservedOutputTokens: 1000 };
  const rig = await chatRig({ profile: { ...limits, ...profile } });
  const reader = tool('files/read', 'read', (path) => texts[path]!);
  rig.capabilities.tools = [reader, ...resultTools()];

  /** Makes the calls in one step, and gives their results as the next request holds them. */
  async function results(calls: object[], chat = rig.chat): Promise<string[]> {
    rig.server.reply({ calls, pieceLength: 10_000 });
    rig.server.reply({ text: 'Done.' });
    await rig.say('Go', chat);
    const sent = rig.messages().filter(({ role }) => role === 'tool');
    return sent.slice(-calls.length).map(({ content }) => content as string);
  }
  const result = async (name: string, input: object, chat = rig.chat) => (await results([call(name, input)], chat))[0]!;
  return { ...rig, results, result, store: async (path: string) => refIn((await results([read(path)]))[0]!) };
}
