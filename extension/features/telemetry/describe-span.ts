import { SpanKind, type Attributes } from '@opentelemetry/api';
import { redactBounded } from '../../core/redact-bounded';
import {
  flatten,
  type Interval,
  type ModelInterval,
  type ToolInterval,
  type TurnInterval,
} from '../../core/timeline/intervals';
import type { TurnContent } from './turn-content';

export interface SpanSource {
  chatId: string;
  content: TurnContent;
  known: string[];
}

interface SpanDescription {
  name: string;
  kind?: SpanKind;
  attributes: Attributes;
  /** A value for `error.type`, if it failed. */
  error?: string;
}

const AGENT = 'Outrigger';
const NAME_CHARACTERS = 200;
const LANGSMITH_KINDS: Partial<Record<Interval['kind'], string>> = { model: 'llm', tool: 'tool' };

/** An interval in the terms of the GenAI conventions. Titles and causes stay out, since they quote paths and servers. */
export function describeSpan(interval: Interval, source: SpanSource): SpanDescription {
  switch (interval.kind) {
    case 'turn':
      return describeAgent(interval, source);
    case 'step':
      return { name: `turn ${interval.number}`, attributes: { 'outrigger.turn.number': interval.number } };
    case 'model':
      return describeModel(interval, source);
    case 'tool':
      return describeTool(interval, source);
    case 'approval':
      return { name: 'approval', attributes: { 'outrigger.outcome': interval.outcome } };
    case 'retry':
      return { name: 'retry', attributes: { 'outrigger.retry.attempt': interval.attempt } };
    case 'terminal': {
      const { exitCode, sandbox, endedBy } = interval;
      const attributes = {
        'process.exit.code': exitCode,
        'outrigger.terminal.sandbox': sandbox,
        'outrigger.terminal.ended_by': endedBy,
      };
      const error = endedBy === 'stop' ? undefined : (endedBy ?? (exitCode ? 'exit_code' : undefined));
      return { name: 'terminal', attributes, error };
    }
  }
}

export function langsmithAttributes({ kind }: Interval, { chatId }: SpanSource): Attributes {
  return { 'langsmith.span.kind': LANGSMITH_KINDS[kind] ?? 'chain', 'langsmith.metadata.thread_id': chatId };
}

function describeAgent(turn: TurnInterval, { chatId, content }: SpanSource): SpanDescription {
  const { outcome } = turn;
  const request = flatten(turn).find((each) => each.kind === 'model');
  const prompts = content.prompts.map((text) => message('user', text));
  return {
    name: `invoke_agent ${AGENT}`,
    attributes: {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': request && providerOf(request),
      'gen_ai.agent.name': AGENT,
      'gen_ai.conversation.id': chatId,
      'gen_ai.input.messages': prompts.length > 0 ? JSON.stringify(prompts) : undefined,
      'gen_ai.output.messages': output(
        [...content.responses.values()].at(-1),
        outcome === 'completed' ? 'stop' : outcome,
      ),
      'outrigger.outcome': outcome,
    },
    error: outcome === 'failed' ? 'turn_failed' : undefined,
  };
}

function describeModel(interval: ModelInterval, source: SpanSource): SpanDescription {
  const { outcome, usage, row = -1, firstTextAt, start } = interval;
  const model = nameIn(interval.model ?? usage.model, source);
  const finishReason = {
    complete: 'stop',
    'cut-off': 'length',
    failed: 'error',
    stopped: 'stopped',
    running: 'running',
  }[outcome];
  return {
    name: model ? `chat ${model}` : 'chat',
    kind: SpanKind.CLIENT,
    attributes: {
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': providerOf(interval),
      'gen_ai.request.model': model,
      'gen_ai.conversation.id': source.chatId,
      'gen_ai.usage.input_tokens': usage.inputTokens,
      'gen_ai.usage.output_tokens': usage.outputTokens,
      'gen_ai.usage.cache_read.input_tokens': usage.cacheReadTokens,
      'gen_ai.usage.cache_creation.input_tokens': usage.cacheWriteTokens,
      'gen_ai.output.messages': output(source.content.responses.get(row), finishReason),
      'outrigger.outcome': outcome,
      'outrigger.request.id': nameIn(usage.requestId, source),
      'outrigger.request.by': interval.by,
      'outrigger.request.first_text_ms': firstTextAt && Math.max(firstTextAt - start, 0),
      'outrigger.usage.cost_usd': usage.cost,
      'outrigger.usage.cost_estimated': usage.isCostEstimated,
    },
    error: outcome === 'failed' ? 'request_failed' : undefined,
  };
}

function describeTool(
  { tool, isUnknown, callId, row = -1, outcome, madeBy, allowedBy }: ToolInterval,
  source: SpanSource,
): SpanDescription {
  // A name that the model made up is part of its response.
  const name = isUnknown ? 'unknown' : nameIn(tool, source);
  return {
    name: `execute_tool ${name}`,
    attributes: {
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': name,
      'gen_ai.tool.type': 'function',
      'gen_ai.tool.call.id': nameIn(callId, source),
      'gen_ai.tool.call.arguments': source.content.toolArguments.get(row),
      'gen_ai.tool.call.result': source.content.toolResults.get(row),
      'outrigger.outcome': outcome,
      'outrigger.tool.made_by': madeBy,
      'outrigger.tool.allowed_by': allowedBy,
    },
    error: outcome === 'failed' ? 'tool_failed' : undefined,
  };
}

/** The conventions name the API that is spoken, whoever serves it. */
function providerOf({ provider = 'unknown' }: ModelInterval): string {
  return provider === 'openai-compatible' ? 'openai' : provider;
}

function nameIn(text: string | undefined, { known }: SpanSource): string | undefined {
  return text ? redactBounded(text, { known, maxCharacters: NAME_CHARACTERS }) : undefined;
}

function message(role: string, content: string): object {
  return { role, parts: [{ type: 'text', content }] };
}

function output(text: string | undefined, finishReason: string): string | undefined {
  return text && JSON.stringify([{ ...message('assistant', text), finish_reason: finishReason }]);
}
