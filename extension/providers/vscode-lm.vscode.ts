import * as vscode from 'vscode';
import { fromBase64 } from '../../shared/base64';
import { messageOf } from '../../shared/errors';
import { unlessAborted } from '../core/abort';
import { Failure } from '../core/failure';
import type { ModelCall, ModelEvent, ModelRequest } from '../core/model';
import { oneLine } from '../core/text';
import type { Provider } from './provider';
import { withTextEnvelope } from './text-envelope';
import { lmMessages, type LmMessage } from './vscode-lm-messages';

/** Models that other extensions offer through VS Code, named "vendor/id". */
export const vscodeLmProvider: Provider = {
  connect: (_connection, { model, toolCalling }, memory) =>
    withTextEnvelope((request, signal) => streamReply(model, request, signal), toolCalling, memory),

  async listModels(_connection, signal) {
    try {
      const models = await unlessAborted(vscode.lm.selectChatModels(), signal);
      return models.map(({ vendor, id, name, maxInputTokens }) => ({
        model: `${vendor}/${id}`,
        label: name,
        window: maxInputTokens > 0 ? maxInputTokens : undefined,
      }));
    } catch (error) {
      signal.throwIfAborted();
      throw new Failure('VS Code could not list its models.', { detail: detailOf(error) });
    }
  },
};

export async function hasConsent(access: vscode.LanguageModelAccessInformation, name: string): Promise<boolean> {
  const model = await findModel(name).catch((error: unknown) => Promise.reject(failureOf(name, error)));
  return access.canSendRequest(model) === true;
}

async function* streamReply(name: string, request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
  const cancellation = new vscode.CancellationTokenSource();
  const cancel = (): void => cancellation.cancel();
  signal.addEventListener('abort', cancel);
  try {
    const model = await unlessAborted(findModel(name), signal);
    const response = await unlessAborted(send(model, request, cancellation.token), signal);
    const parts = response.stream[Symbol.asyncIterator]();
    const calls: ModelCall[] = [];
    for (;;) {
      const { done, value: part } = await unlessAborted(parts.next(), signal);
      if (done) break;
      if (part instanceof vscode.LanguageModelTextPart) yield { type: 'answer', text: part.value };
      if (part instanceof vscode.LanguageModelToolCallPart) {
        calls.push({ id: part.callId, name: part.name, arguments: JSON.stringify(part.input ?? {}) });
      }
    }
    yield { type: 'end', reason: 'complete', calls };
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof Failure ? error : failureOf(name, error);
  } finally {
    signal.removeEventListener('abort', cancel);
    cancel();
    cancellation.dispose();
  }
}

async function findModel(name: string): Promise<vscode.LanguageModelChat> {
  const [vendor, ...id] = name.split('/');
  const offered = await vscode.lm.selectChatModels({ vendor });
  const model = offered.find((candidate) => candidate.id === id.join('/'));
  if (!model) throw vscode.LanguageModelError.NotFound('Check that the extension behind it is enabled and signed in.');
  return model;
}

function send(
  model: vscode.LanguageModelChat,
  request: ModelRequest,
  token: vscode.CancellationToken,
): Thenable<vscode.LanguageModelChatResponse> {
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    inputSchema: parameters,
  }));
  const options = { justification: 'You chose this model in Outrigger.', tools: tools.length > 0 ? tools : undefined };
  return model.sendRequest(lmMessages(request).map(chatMessageOf), options, token);
}

function chatMessageOf(message: LmMessage): vscode.LanguageModelChatMessage {
  if (message.role === 'user') {
    const images = (message.images ?? []).map(({ base64 = '', mediaType }) =>
      vscode.LanguageModelDataPart.image(fromBase64(base64), mediaType),
    );
    return vscode.LanguageModelChatMessage.User([new vscode.LanguageModelTextPart(message.text), ...images]);
  }
  if (message.role === 'results') {
    return vscode.LanguageModelChatMessage.User(
      message.results.map(
        ({ id, text }) => new vscode.LanguageModelToolResultPart(id, [new vscode.LanguageModelTextPart(text)]),
      ),
    );
  }
  return vscode.LanguageModelChatMessage.Assistant([
    ...(message.text ? [new vscode.LanguageModelTextPart(message.text)] : []),
    ...message.calls.map(({ id, name, input }) => new vscode.LanguageModelToolCallPart(id, name, input)),
  ]);
}

function failureOf(model: string, error: unknown): Failure {
  const detail = detailOf(error);
  switch (error instanceof vscode.LanguageModelError && error.code) {
    case 'NotFound':
      return new Failure(`VS Code does not offer ${model}.`, { detail, remedy: 'choose-model' });
    case 'NoPermissions':
      return new Failure(`Outrigger has no permission to use ${model}.`, { detail });
    case 'Blocked':
      return new Failure(`${model} is blocked, or its quota is used up.`, { detail, remedy: 'choose-model' });
    default:
      return /token limit|context (length|window)/i.test(detail)
        ? new Failure(`This chat is too long for ${model}.`, { detail, remedy: 'new-chat', isTooLong: true })
        : new Failure(`${model} failed.`, { detail });
  }
}

const detailOf = (error: unknown): string => oneLine(messageOf(error), 600);
