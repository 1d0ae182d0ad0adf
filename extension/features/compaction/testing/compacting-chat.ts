import { expect, vi } from 'vitest';
import type { ReceivedRequest, Script } from '../../../../e2e/servers/script';
import { asksForSummary, summaryReply } from '../../../../e2e/servers/summaries';
import { eventually } from '../../../../shared/testing/waiting';
import type { Chat } from '../../../core/chat/chat';
import { Features } from '../../../core/features';
import type { View } from '../../../core/views';
import { chatRig, read, rowsOf, tool } from '../../../testing/chat-rig';
import { compactionFeature } from '..';

type Options = NonNullable<Parameters<typeof chatRig>[0]> & { window?: number };

const play = (script: Script, request: ReceivedRequest) => (typeof script === 'function' ? script(request) : script);

/** A chat whose profile and server have the same window. Reading `N…` gives N tokens. */
export async function compactingChat({ window = 8000, profile, server, ...options }: Options = {}) {
  const rig = await chatRig({
    tools: [tool('files/read', 'read', (path) => `${path} ${'ab '.repeat(parseInt(path))}`)],
    maxSteps: 0,
    profile: { contextWindowTokens: window, reservedOutputTokens: window / 4, ...profile },
    server: { window, ...server },
    ...options,
  });
  const scripts: { agent: Script; summary: Script } = { agent: { text: 'Done.' }, summary: summaryReply() };
  rig.server.replyAlways((request) => play(asksForSummary(request) ? scripts.summary : scripts.agent, request));

  const features = new Features();
  const mode = () => rig.capabilities.compaction ?? 'automatic';
  features.add(compactionFeature({ chats: rig.chats, mode, limitsOf: () => ({ window, reserve: window / 4 }) }));
  const view = { notify: vi.fn() } as unknown as View;

  /** The model reads at each of its next steps, and then answers. */
  function willRead(steps: number, ...sizes: number[]): void {
    let step = 0;
    scripts.agent = () =>
      step++ < steps
        ? { reasoning: 'Hm.', calls: sizes.map((size, at) => read(`${size}-step${step}.${at}`)), pieceLength: 100 }
        : { text: 'Done.' };
  }

  return {
    ...rig,
    scripts,
    view,
    willRead,
    command: (text = '') => features.runSlashCommand('compact', { chatId: rig.chat.id, text, view }),
    inspect: (row?: number) => features.handlers['compaction/inspect']!({ chatId: rig.chat.id, row }, view),
    summaries: () => rig.server.requests.filter(asksForSummary),
    lastRequest: () => JSON.stringify(rig.server.requests.at(-1)!.body),
    rowsOfKind: async (kind: string, chat: Chat = rig.chat) =>
      (await rowsOf(chat)).flatMap((row, index) => (row.kind === kind ? { ...row, index } : [])),

    /** Turns of four rows each, named Q1, Q2… */
    async talk(turns: number, size = 200) {
      for (let turn = 1; turn <= turns; turn++) {
        willRead(1, size);
        await rig.say(`Q${turn}`);
      }
    },

    async reviewRow() {
      await eventually(() => expect(rig.chat.status.activity.kind).toBe('question'));
      return rig.chat.log.state.rowCount - 1;
    },
  };
}
