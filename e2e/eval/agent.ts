import { openWindow } from './editor';

import { setTimeout as sleep } from 'node:timers/promises';
import { activateWith } from '../../extension/activate.vscode';
import type { Chat } from '../../extension/core/chat/chat';
import { ledgerOf } from '../../extension/core/log/log-state';
import { nodeAdapters, nodeFeatures } from '../../extension/main.node';
import { patientFetch } from '../../extension/node/patient-fetch';
import { setTransport } from '../../extension/providers/http/transport';
import type { Services } from '../../extension/wiring/services.vscode';
import type { CommandCardData } from '../../shared/commands';
import type { ChatEvent, EventOf } from '../../shared/events';
import type { Decision } from '../../shared/permissions';
import { countsOf, type Counts } from './counts';
import type { Limits } from './options';
import type { Place } from './place';
import type { FoundProfile } from './profile';
import { stoppedBy } from './stopped-by';

/** These reach the network, or run the model's code outside the sandbox. */
const TOOLS_LEFT_OUT = ['python', 'browser', 'web', 'github*', 'skills/trace_bundle', 'skills/preview_install'];

export interface AgentSetup extends FoundProfile, Limits {
  key: string;
}

export interface Attempt {
  counts: Counts;
  events: ChatEvent[];
  isOverTime: boolean;
}

/** Sends one message to the Node host's product, in a new window on the place's folder, and waits for the turn's end. */
export async function runAgent(prompt: string, place: Place, setup: AgentSetup): Promise<Attempt> {
  const { services, close } = startProduct(place, setup);
  const { chats, models } = services;
  await models.keys.store(setup.profile.server, { key: setup.key });
  const chat = await chats.get(crypto.randomUUID());
  const events: ChatEvent[] = [];
  chats.listen({
    event(_, event) {
      events.push(event);
      if (event.type !== 'call-prepared' || !event.asks) return;
      const call = events.findLast((each): each is EventOf<'call'> => each.type === 'call' && each.row === event.row);
      // The call waits only once its event is recorded. Stop may come first.
      setImmediate(() => chat.approvals.decide(event.row, decisionOn(call, event, place)).catch(() => {}));
    },
  });

  const overTime = AbortSignal.timeout(setup.maxSeconds * 1000);
  try {
    await chat.send(prompt, []);
    await stoppedBy([overTime, place.signal], () => chat.stop(), chat.settled());
    const isOverTime = overTime.aborted;
    const { tools } = await chats.capabilities();
    return { counts: countsOf(events, ledgerOf(chat.log.state), tools), events, isOverTime };
  } finally {
    await stopProcesses(services, chat);
    await close();
  }
}

function startProduct(place: Place, { profile, settings, maxSteps }: AgentSetup) {
  setTransport(patientFetch);
  const context = openWindow(place.folder, {
    ...settings,
    defaultProfile: profile.id,
    toolApprovalMode: 'auto',
    disabledTools: TOOLS_LEFT_OUT,
    'agent.maxSteps': maxSteps,
    'terminal.sandbox': place.sandbox ? 'required' : 'off',
  });
  const adapters = nodeAdapters(context);
  adapters.workspace.editorFolders = place.hiddenUris;
  let services!: Services;
  const activated = activateWith(context, adapters, (built) => nodeFeatures((services = built)));
  async function close() {
    await activated.close();
    for (const subscription of context.subscriptions) subscription.dispose();
  }
  return { services, close };
}

/** The user's part: changes to the task's files are allowed, questions are skipped, and nothing gets the network. */
function decisionOn(call: EventOf<'call'> | undefined, { card }: EventOf<'call-prepared'>, place: Place): Decision {
  if (call?.tool.startsWith('workspace/')) return { allowed: true };
  if (card?.kind === 'command' && (!place.sandbox || (card.data as CommandCardData).sandbox === 'on')) {
    return { allowed: true };
  }
  return { allowed: false, reason: 'This task needs no network, and nothing outside its folder.' };
}

/** A background process could otherwise go on while the task is judged. */
async function stopProcesses({ features: { handlers } }: Services, { id: chatId }: Chat): Promise<void> {
  const view = undefined as never;
  for (;;) {
    const listed = (await handlers['processes/list']?.({ chatId }, view)) ?? [];
    const left = listed.filter(({ state }) => state !== 'ended');
    if (left.length === 0) return;
    for (const { serial } of left) await handlers['processes/stop']?.({ chatId, serial }, view);
    await sleep(50);
  }
}
