import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import * as z from 'zod';
import type { ServerOptions } from '../../e2e/servers/script';
import { eventually } from '../../shared/testing/waiting';
import type { Attention, ChatStatus } from '../../shared/chats';
import type { RowBatch } from '../../shared/rows';
import type { Capabilities } from '../core/agent/turn';
import type { Chat } from '../core/chat/chat';
import type { ChatServices } from '../core/chat/chat-runner';
import { Chats } from '../core/chat/chats';
import type { Storage } from '../core/log/storage';
import type { Tool, ToolContext } from '../core/tool';
import { Models } from '../features/models/models';
import { modelHost, modelServer } from './model-host';
import { tempStorage } from './temp-storage';

export function tool(
  name: string,
  effect: Tool['effect'],
  run: (path: string, context: ToolContext) => string | Promise<string>,
): Tool<{ path: string; limit?: number }> {
  return {
    name,
    effect,
    description: name,
    schema: z.object({ path: z.string(), limit: z.int().optional() }),
    prepare: async ({ path }) => ({
      title: `${name} ${path}`,
      run: async (context) => ({ content: await run(path, context) }),
    }),
  };
}

export const read = (path: string) => ({ name: 'files_read', arguments: { path } });
export const write = (path: string) => ({ name: 'files_write', arguments: { path } });
export const rowsOf = async (chat: Chat) => (await chat.feed.page(0, 200)).rows;

/** A chat on real storage and real wire adapters, before a strict loopback server. */
export async function chatRig(
  options: { profile?: object; server?: ServerOptions; services?: Partial<ChatServices> } & Partial<Capabilities> = {},
) {
  const { profile, server: serverOptions, services, ...overrides } = options;
  const server = await modelServer(serverOptions);
  const test = { id: 'test', provider: 'openai-compatible', model: 'test-model', baseUrl: server.origin, ...profile };
  const editor = modelHost({ profiles: [test] });
  const models = new Models(editor.host);
  const written: string[] = [];
  const capabilities: Capabilities = {
    tools: [
      tool('files/read', 'read', (path) => `text of ${path}`),
      tool('files/write', 'write', (path) => `wrote ${written.push(path) && path}`),
    ],
    contextSources: [],
    userInstructions: '',
    maxSteps: 80,
    ...overrides,
  };
  const waits: number[] = [];
  const statuses: ChatStatus[] = [];
  const attentions: Attention[] = [];
  const batches: RowBatch[] = [];
  const { root, storage } = tempStorage();
  const id = crypto.randomUUID();

  async function openWindow(on: Storage = storage) {
    const chats = new Chats({
      storage: on,
      resolveModel: (selection, signal) => models.resolve(selection, signal),
      capabilities: () => capabilities,
      permissions: { standingOf: async () => ({ mode: 'ask' }), remember: async () => {} },
      changeMadeBy: async () => undefined,
      sleep: async (milliseconds) => void waits.push(milliseconds),
      ...services,
    });
    chats.listen({
      status: (status) => statuses.push(status),
      rows: (batch) => batches.push(batch),
      attention: (call) => attentions.push(call),
    });
    const chat = await chats.get(id);
    onTestFinished(() => {
      chat.stop();
      return chat.settled();
    });
    return { chats, chat };
  }

  const { chat, chats } = await openWindow();
  return {
    ...editor,
    models,
    server,
    capabilities,
    written,
    waits,
    statuses,
    batches,
    attentions,
    root,
    storage,
    chat,
    chats,
    openWindow,

    /** Sends a message and waits for the end of its turn. */
    async say(text: string, to = chat) {
      await to.send(text, []);
      await to.settled();
    },

    async resume(on = chat) {
      await on.resume();
      await on.settled();
    },

    /** The row of the call that waits for approval. */
    async waitingRow() {
      await eventually(() => expect(chat.status.activity.kind).toBe('approval'));
      return (await rowsOf(chat)).findIndex((row) => row.kind === 'tool' && row.state === 'waiting');
    },

    /** Opens the chat from its files as they are now, as the window after a crash would. */
    async afterCrash() {
      await chat.log.flush();
      const copy = tempStorage();
      cpSync(root, copy.root, { recursive: true });
      rmSync(join(copy.root, 'chats', id, 'lock'), { force: true });
      const { chat: reopened } = await openWindow(copy.storage);
      await reopened.recover();
      return reopened;
    },

    messages: (request = -1) => server.requests.at(request)!.body.messages as Record<string, unknown>[],
  };
}
