import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { eventually } from '../../../../../shared/testing/waiting';
import type { ListedCommand } from '../../../../../shared/contract/processes';
import type { ToolRow } from '../../../../../shared/rows';
import type { Chat } from '../../../../core/chat/chat';
import type { Chats } from '../../../../core/chat/chats';
import { editsOn } from '../../../../core/edits/testing/edits';
import { Features } from '../../../../core/features';
import type { View } from '../../../../core/views';
import { diskWorkspace } from '../../../../core/workspace/testing/disk-workspace';
import { chatRig, rowsOf } from '../../../../testing/chat-rig';
import { terminalFeature } from '../../index.node';
import { processesFeature } from '../index.node';

/** Its arguments are a host and a port. `/close` closes its port, `/exit` ends it, and any other path is printed. */
const SERVER = `
  const server = require('node:http').createServer((request, response) => {
    console.log('asked for ' + request.url);
    response.setHeader('connection', 'close').end(String(process.pid), () => {
      if (request.url === '/close') server.close();
      if (request.url === '/exit') process.exit(3);
    });
  });
  server.listen(Number(process.argv[3] ?? 0), process.argv[2], () => console.log('listening'));
  setInterval(() => {}, 1000);
`;

/** A chat with the command tools, on a real folder that holds `server.js`. The user allows whatever asks. */
export async function processRig(files: Record<string, string> = {}, sandbox: 'auto' | 'off' = 'off') {
  const disk = await diskWorkspace({ 'server.js': SERVER, ...files });
  const rig = await chatRig();
  const { edits } = editsOn(disk.workspace, rig.storage);
  const servedPorts = new Set<number>();
  const listings: ListedCommand[][] = [];
  const documents: string[] = [];
  const chatIds = new Set([rig.chat.id]);
  const view = { notify: (_: string, { commands }: { commands: ListedCommand[] }) => listings.push(commands) } as View;

  /** Gives the chats a fresh feature, as a new window has. */
  async function plugInto(chats: Chats) {
    const host = { edits, storage: rig.storage, sandboxSetting: () => sandbox };
    const views = { all: () => [view], active: () => view };
    const showText = async (_: string, text: string) => void documents.push(text);
    const processes = processesFeature({ host, chats, views, servedPorts, showText });
    const features = new Features();
    features.add(terminalFeature({ ...host, listCommand: processes.listCommand }));
    features.add(processes);
    Object.assign(rig.capabilities, { tools: await features.tools(), contextSources: processes.contextSources });
    const ask = (name: string, params: object = {}) =>
      features.handlers[`processes/${name}`]({ chatId: rig.chat.id, ...params }, view);
    async function stopAll() {
      for (const chatId of chatIds) {
        for (const { serial } of await ask('list', { chatId })) await ask('stop', { chatId, serial });
        const states = async () => (await ask('list', { chatId })).filter(({ state }) => state !== 'ended');
        await eventually(async () => expect(await states()).toEqual([]));
      }
    }
    onTestFinished(stopAll, 30_000);
    return { ask, stopAll };
  }

  /** Has the model make a call. The turn goes on from there. */
  async function begin(name: string, input: object, chat: Chat = rig.chat) {
    chatIds.add(chat.id);
    const row = chat.log.state.rowCount + 1;
    rig.server.reply({ calls: [{ name: `terminal_${name}`, arguments: input }], pieceLength: 1000 });
    rig.server.reply({ text: 'Done.' });
    await chat.send('Go', []);
    const rowNow = async () => (await rowsOf(chat))[row] as ToolRow;
    let hasAsked = false;
    await eventually(async () => {
      if (chat.status.activity.kind === 'approval' && !hasAsked) {
        hasAsked = true;
        chat.approvals.decide(row, { allowed: true });
      }
      expect(hasAsked || chat.status.activity.kind === 'idle').toBe(true);
    });
    return { id: row, rowNow, hasAsked };
  }

  async function call(name: string, input: object, chat: Chat = rig.chat) {
    const { id, rowNow, hasAsked } = await begin(name, input, chat);
    await chat.settled();
    const result = String(rig.messages().findLast(({ role }) => role === 'tool')!.content);
    return { id, hasAsked, result, row: await rowNow(), address: /http:\S+/.exec(result)?.[0] as string };
  }

  /** The notes about background processes that the next request holds. */
  async function notes(chat: Chat = rig.chat) {
    rig.server.reply({ text: 'Noted.' });
    await rig.say('And now?', chat);
    const texts = rig.messages().flatMap(({ role, content }) => (role === 'user' ? String(content).split('\n') : []));
    return texts.filter((text) => text.startsWith('Background process'));
  }

  return {
    ...rig,
    ...(await plugInto(rig.chats)),
    disk,
    servedPorts,
    listings,
    documents,
    plugInto,
    begin,
    call,
    notes,
  };
}

export const get = async (address: string, path = '') => (await fetch(address + path)).text();
export const portOf = (address: string) => Number(new URL(address).port);

/** A server that is not the command's. */
export async function stranger() {
  const visits: unknown[] = [];
  const server = createServer((socket) => visits.push(socket.destroy()));
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return { port: (server.address() as AddressInfo).port, visits };
}
