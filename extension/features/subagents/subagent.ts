import type { Card } from '../../../shared/cards';
import type { Activity } from '../../../shared/chats';
import type { EventOf, NewEvent } from '../../../shared/events';
import type { Notice } from '../../../shared/notices';
import type { Decision } from '../../../shared/permissions';
import type { SubagentCardData } from '../../../shared/subagents';
import { Conversation } from '../../core/agent/conversation';
import { runTurn } from '../../core/agent/loop';
import { promptSizeOf } from '../../core/agent/prompt-size';
import type { Request, Turn } from '../../core/agent/turn';
import type { ContextSource } from '../../core/context-source';
import { oneLine } from '../../core/text';
import { isOutside, type Tool, type ToolContext } from '../../core/tool';
import { subagentPrompt } from './prompts';
import { linesOf, Transcript } from './transcript';

const SHOWN_CALLS = 5;
const TASK_CHARACTERS = 500;

/** These count as reads, and yet speak to the user, delegate, write a draft, or use up the output of the parent's processes. */
const PARENTS_OWN = /^(ui|agent|terminal|scm)\/|^github_review\/(preview|revise)$/;

/** The chat's own loop and gate, on a conversation and a log of its own. Only its card reaches the parent's transcript. */
export class Subagent {
  readonly transcript: Transcript = new Transcript();
  private readonly conversation = new Conversation();
  private readonly openCalls = new Map<number, Pick<EventOf<'call'>, 'id' | 'tool' | 'isUnknown'>>();
  private isRetrying = false;

  constructor(
    private readonly task: string,
    private readonly call: ToolContext,
  ) {}

  /** Its answer, or undefined if the turn reached a limit first. Throws what ended it early. */
  async run(parent: Turn, contextSources: ContextSource[]): Promise<string | undefined> {
    // In Ask mode the gate itself refuses any effect, whatever tools are offered.
    this.record({ type: 'selected', selection: { scope: this.call.scope, mode: 'ask' } });
    this.record({ type: 'user', row: 0, text: this.task, attachments: [] });
    await runTurn(this.turnUnder(parent, contextSources));
    return this.transcript.state.endsWithRemedy ? undefined : this.conversation.lastAnswer;
  }

  card(transcript?: string): Card {
    return subagentCard(this.task, this.transcript.calls, transcript);
  }

  private turnUnder(parent: Turn, contextSources: ContextSource[]): Turn {
    const { chatId, model, permissions, steps, wait } = parent;
    const { transcript, conversation, call } = this;
    return {
      chatId,
      model,
      permissions,
      steps,
      parent,
      wait,
      conversation,
      signal: call.signal,
      log: {
        blobs: call.blobs,
        flush: () => parent.log.flush(),
        get state() {
          return transcript.state;
        },
      },
      async capabilities() {
        const given = await parent.capabilities();
        const { tools, userInstructions, maxSteps, results, compaction, limits, localPrompt } = given;
        const systemPrompt = subagentPrompt(userInstructions, promptSizeOf(given) === 'lite');
        return {
          tools: tools.filter(isForSubagents),
          contextSources,
          systemPrompt,
          userInstructions,
          maxSteps,
          results,
          limits,
          localPrompt,
          // Nobody follows its work closely enough to review a summary of it.
          compaction: compaction === 'guided' ? 'automatic' : compaction,
        };
      },
      record: (event) => {
        this.record(event);
        chargeTo(parent, event, call.row);
        this.tellOfCall(parent, event);
      },
      notify: (notice) => this.notify(notice),
      setActivity: (activity) => this.showRetries(activity),
      ask: (row, request) => this.ask(row, request),
      showProgress() {},
      admitSteering() {},
    };
  }

  private record(newEvent: NewEvent): void {
    const event = this.transcript.append(newEvent);
    this.conversation.apply(event);
    if (event.type.startsWith('call')) this.call.show({ card: this.card() });
  }

  /** For timelines and spans, which read only the chat's own events. */
  private tellOfCall(parent: Turn, event: NewEvent): void {
    if (event.type === 'call') this.openCalls.set(event.row, event);
    if (event.type !== 'call-ended') return;
    const { id, tool, isUnknown } = this.openCalls.get(event.row)!;
    const { outcome, milliseconds } = event;
    this.openCalls.delete(event.row);
    parent.record({ type: 'subagent-call', within: this.call.row, id, tool, isUnknown, outcome, milliseconds });
  }

  private notify(notice: Notice): void {
    this.record({ type: 'notice', row: this.transcript.state.rowCount, notice });
  }

  private showRetries(activity: Activity): void {
    const isRetrying = activity.kind === 'retrying';
    const summary = isRetrying ? `Retrying in ${activity.seconds} s: ${oneLine(activity.cause, 200)}` : undefined;
    if (isRetrying || this.isRetrying) this.call.show({ card: this.card(), summary });
    this.isRetrying = isRetrying;
  }

  private ask(row: number, { title }: Request): Promise<Decision> {
    const asking = this.transcript.rows[row];
    // A card stands still while it waits, so a list of calls on it would go stale.
    const { card = subagentCard(this.task, []), caution } = asking?.kind === 'tool' ? asking : {};
    return this.call.ask({ title: `Subagent: ${title}`, card, caution });
  }
}

/** Each request reaches the chat's log as it ends, so that the spend limit sees it and a crash does not lose it. */
function chargeTo(parent: Turn, event: NewEvent, within: number): void {
  if (event.type !== 'reply-ended' && event.type !== 'spent') return;
  const by = event.type === 'spent' ? event.by : 'subagent';
  parent.record({
    type: 'spent',
    usage: event.usage ?? {},
    by,
    request: event.request && { ...event.request, within },
  });
}

function isForSubagents(tool: Tool): boolean {
  return tool.effect === 'read' && !isOutside(tool) && !PARENTS_OWN.test(tool.name);
}

export function subagentCard(task: string, calls: Transcript['calls'], transcript?: string): Card {
  const data: SubagentCardData = {
    task: oneLine(task, TASK_CHARACTERS),
    calls: calls.slice(-SHOWN_CALLS).flatMap(linesOf),
    callCount: calls.length,
    transcript,
  };
  return { kind: 'subagent', data };
}
