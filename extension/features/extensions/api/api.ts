import type { DecisionCreateParams } from 'openai/resources/decisions';
import type {
  CompletionEvent,
  CompletionRequest,
  DecisionsResult,
  OutriggerApi,
  PythonApi,
} from '../../../../api/outrigger';
import { displayNameOf, type Extension } from '../../../core/extensions';
import { isObject } from '../../../core/json';
import type { Message } from '../../../core/model';
import { ApiError, checked } from '../../../vscode/api-error';
import type { Identity } from './access';
import { completionRequest, decisionsRequest } from './arguments';
import { remoteProfiles } from './profiles';
import { ApiRequest, type RequestParts } from './request';

export interface ApiParts extends RequestParts {
  extensions(): Extension[];
  pythonFor(callerId: string): PythonApi;
}

/** Callers may be plain JavaScript, so no argument is taken for what its type says. */
export function getApi(parts: ApiParts, version: unknown, claimed: unknown): OutriggerApi {
  if (version !== 1) throw new ApiError('unsupported-version', 'This Outrigger has only version 1 of its API.');
  const caller = identify(parts.extensions(), claimed);
  const begin = (options: unknown) => new ApiRequest(parts, caller, options);

  async function run<Value>(options: unknown, work: (request: ApiRequest) => Promise<Value>): Promise<Value> {
    const request = begin(options);
    try {
      return await work(request);
    } catch (error) {
      throw request.explain(error);
    } finally {
      await request.close();
    }
  }

  return Object.freeze<OutriggerApi>({
    version,
    revision: 2,
    python: parts.pythonFor(caller.id),
    listProfiles: (options) => run(options, (request) => request.admit().then(() => remoteProfiles(parts.models))),
    decide: (given, options) => run(options, (request) => decide(request, given)),
    async *streamCompletion(given, options) {
      const request = begin(options);
      try {
        yield* complete(request, given);
      } catch (error) {
        throw request.explain(error);
      } finally {
        await request.close();
      }
    },
  });
}

/** VS Code does not say who calls, so all that can be checked is that the extension exists. */
function identify(extensions: Extension[], claimed: unknown): Identity {
  if (!isObject(claimed) || typeof claimed.id !== 'string') {
    throw new ApiError('invalid-argument', 'caller: must be your context.extension');
  }
  const id = claimed.id.toLowerCase();
  const extension = extensions.find((each) => each.id.toLowerCase() === id);
  if (!extension) throw new ApiError('unknown-caller', `No extension "${id}" runs in Outrigger’s extension host.`);
  return { id, name: displayNameOf(extension) };
}

async function* complete(request: ApiRequest, given: unknown): AsyncGenerator<CompletionEvent> {
  const { profile, system = '', messages } = checked(completionRequest, given, 'request');
  await request.connect(profile);
  const model = await request.start(profile);
  const asked = { system, messages: messages.map(toMessage), tools: [], effort: model.effort };
  let text = '';
  for await (const event of model.stream(asked, request.signal, request.onReceipt)) {
    if (event.type === 'reclassify') text = '';
    if (event.type === 'answer') {
      text += event.text;
      yield { type: 'text', text: event.text };
    }
    if (event.type === 'end') {
      yield { type: 'end', text, reason: event.reason, usage: await request.finish(model, event) };
      return;
    }
  }
}

function toMessage({ role, text }: CompletionRequest['messages'][number]): Message {
  return role === 'user' ? { role, text } : { role, text, calls: [] };
}

async function decide(request: ApiRequest, given: unknown): Promise<DecisionsResult> {
  const { profile, input, questions } = checked(decisionsRequest, given, 'request');
  const connection = await request.connect(profile);
  if (connection.provider !== 'openai-compatible') {
    throw new ApiError('unsupported-profile', 'Only an openai-compatible profile takes a Decisions request.');
  }
  const { askDecisions } = await import('../../../providers/openai/decisions');
  const model = await request.start(profile);
  // The server judges the items, whose format is its own and grows.
  const body = { model: model.identity.model, input: input as DecisionCreateParams['input'], questions };
  const decided = await askDecisions(connection, body, request.signal);
  return { model: decided.model, answers: decided.answers, usage: await request.finish(model, decided) };
}
