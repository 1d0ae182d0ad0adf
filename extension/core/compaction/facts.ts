import type { ArtifactCardData } from '../../../shared/artifacts';
import type { DiffCardData } from '../../../shared/cards';
import type { CommandCardData } from '../../../shared/commands';
import type { ChatEvent, EventOf } from '../../../shared/events';
import type { TodosCardData } from '../../../shared/todos';
import { estimateTokens } from '../../../shared/tokens';
import { digestOfResult, referenceTo } from '../agent/stored-results';
import type { GateContext } from '../agent/turn';
import { readArtifact } from '../artifact';
import { readProposal } from '../edits/proposal';
import { objectIn } from '../json';
import { oneLine } from '../text';
import type { Blobs } from '../tool';
import type { FactList, Facts } from './checkpoint';
import { shorten } from './fit';

const LINE = 200;
const CHANGES = { create: 'created', edit: 'edited', delete: 'deleted', move: 'moved', 'create-folder': 'created' };

type Lists = Facts['lists'];
type EndedCall = EventOf<'call-ended'> & { title: string; call?: EventOf<'call'> };

export function noFacts(): Facts {
  const empty = () => ({ lines: [], leftOut: 0 });
  return { lists: { changed: empty(), commands: empty(), denied: empty(), results: empty(), read: empty() } };
}

/** Adds what the calls in these events did, and what the user attached. No model has a say in it. */
export async function collectFacts(earlier: Facts, events: ChatEvent[], log: GateContext['log']): Promise<Facts> {
  const facts = structuredClone(earlier);
  const planRow = log.state.plan?.row;
  // The user's words often point at these, as in "mend this".
  for (const { path } of events.flatMap((event) => (event.type === 'user' ? event.attachments : []))) {
    note(facts.lists.read, path, `${path} (attached by the user)`);
  }
  for (const call of endedCalls(events)) {
    const { row, card, outcome } = call;
    await noteCall(facts.lists, call, log.blobs);
    if (outcome !== 'completed') continue;
    if (card?.kind === 'todos') {
      facts.todos = (card.data as TodosCardData).todos
        .map(({ status, title }) => `- [${status}] ${oneLine(title, LINE)}`)
        .join('\n');
    } else if (card?.kind === 'plan') {
      const plan = card.data as ArtifactCardData;
      facts.plan = { row, text: await readArtifact(log.blobs, plan).catch(() => plan.markdown) };
    }
  }
  // A plan can also be a plain reply, which the user approves later.
  const replyRow = planRow ?? log.state.planReply;
  const reply = events.flatMap((event) =>
    event.type === 'reply-text' && event.row === replyRow && event.channel === 'answer' ? event.text : [],
  );
  if (reply.length > 0) facts.plan = { row: replyRow!, text: reply.join('') };
  if (facts.plan?.row !== replyRow) facts.plan = undefined;
  return facts;
}

function* endedCalls(events: ChatEvent[]): Generator<EndedCall> {
  const calls = new Map<number, EventOf<'call'>>();
  const prepared = new Map<number, EventOf<'call-prepared'>>();
  for (const event of events) {
    if (event.type === 'call') calls.set(event.row, event);
    if (event.type === 'call-prepared') prepared.set(event.row, event);
    if (event.type !== 'call-ended') continue;
    const call = calls.get(event.row);
    const { title = call?.tool ?? '', card } = prepared.get(event.row) ?? {};
    yield { ...event, call, title, card: event.card ?? card };
  }
}

async function noteCall(lists: Lists, ended: EndedCall, blobs: Blobs): Promise<void> {
  const { call, title, card, outcome, summary, changeId, standIn, versions } = ended;
  if (card?.kind === 'compaction') return;
  if (outcome === 'denied') return note(lists.denied, title, [title, summary].filter(Boolean).join(': '));
  if (standIn) {
    const reference = referenceTo(ended.row, await digestOfResult(ended.content));
    note(lists.results, reference, `${reference}: ${title}`);
  }

  if (card?.kind === 'command') {
    const { command, exitCode, endedBy } = card.data as CommandCardData;
    const ending =
      exitCode !== undefined ? `exit code ${exitCode}` : endedBy ? `ended by ${endedBy}` : (summary ?? outcome);
    note(
      lists.commands,
      oneLine(command, LINE),
      `${oneLine(command, 120)} → ${ending}${changeId ? ', changed files' : ''}`,
    );
  } else if (card?.kind === 'diff' && changeId) {
    const { proposal, files, fileCount } = card.data as DiffCardData;
    const all = fileCount > files.length ? await readProposal(blobs, proposal).catch(() => files) : files;
    for (const { path, action, from } of all) {
      note(lists.changed, path, `${path} (${CHANGES[action]}${from ? ` from ${from}` : ''})`);
    }
  } else if (call?.tool === 'skills/load' && outcome === 'completed') {
    note(lists.read, title, `${title} (${summary})`);
  } else if (versions && call) {
    const { path } = objectIn(call.arguments);
    if (typeof path === 'string') note(lists.read, path, path);
  }
}

/** A line takes the place of an earlier one with its key, at the end. */
function note(list: FactList, key: string, text: string): void {
  list.lines = [...list.lines.filter((line) => line.key !== key), { key, text: oneLine(text, LINE) }];
}

/** The plan and the task list come first. The lists then take turns, each with its newest line. */
export function fitFacts({ plan, todos, lists }: Facts, budget: number): Facts {
  const fitted: Facts = {
    ...noFacts(),
    plan: plan && { ...plan, text: shorten(plan.text, budget * 0.4) },
    todos: todos && shorten(todos, budget * 0.25),
  };
  let room = budget - estimateTokens(`${fitted.plan?.text ?? ''}${fitted.todos ?? ''}`);
  const names = Object.keys(fitted.lists) as (keyof Lists)[];
  const longest = Math.max(...names.map((name) => lists[name].lines.length));
  for (let back = 1; back <= longest && room > 0; back++) {
    for (const name of names) {
      const line = lists[name].lines.at(-back);
      if (line && (room -= estimateTokens(line.text) + 1) >= 0) fitted.lists[name].lines.unshift(line);
    }
  }
  for (const name of names) {
    const { leftOut, lines } = lists[name];
    fitted.lists[name].leftOut = leftOut + lines.length - fitted.lists[name].lines.length;
  }
  return fitted;
}
