import type { Usage } from '../../../../api/outrigger';
import { unlessAborted } from '../../../core/abort';
import { Failure } from '../../../core/failure';
import type { Model, Receipt } from '../../../core/model';
import { partialUsage, pricedUsage } from '../../../core/usage';
import type { Connection } from '../../../providers/provider';
import type { Access, Identity } from './access';
import { ApiError, checked } from '../../../vscode/api-error';
import { requestOptions } from './arguments';
import { publicError } from './errors';
import { connectionOf, secretsOf, type ApiModels } from './profiles';

export interface RequestParts {
  models: ApiModels;
  access: Access;
  logError(error: unknown): void;
}

/** One call of the API: its consent, its cancellation, its usage and the error that its caller may see. */
export class ApiRequest {
  /** Aborts when the caller cancels, and when the user revokes. */
  signal: AbortSignal;
  private secrets: string[] = [];
  /** Present from when it is sent until its usage is recorded. */
  private open?: { model: Model; receipt: Receipt };

  constructor(
    private readonly parts: RequestParts,
    private readonly caller: Identity,
    options: unknown,
  ) {
    this.signal = checked(requestOptions, options, 'options').signal ?? new AbortController().signal;
  }

  async admit(): Promise<void> {
    this.signal.throwIfAborted();
    const revoked = await unlessAborted(this.parts.access.admit(this.caller), this.signal);
    this.signal = AbortSignal.any([this.signal, revoked]);
    this.signal.throwIfAborted();
  }

  async connect(profile: string): Promise<Connection> {
    await this.admit();
    const connection = await connectionOf(this.parts.models, profile, this.signal);
    this.secrets = secretsOf(connection);
    return connection;
  }

  /** From here on the request counts, however it ends. */
  async start(profile: string): Promise<Model> {
    const model = await this.parts.models.resolve({ model: profile }, this.signal);
    this.signal.throwIfAborted();
    this.open = { model, receipt: {} };
    return model;
  }

  onReceipt = (receipt: Receipt): void => {
    if (this.open) this.open.receipt = receipt;
  };

  async finish(model: Model, receipt: Receipt): Promise<Usage> {
    this.open = undefined;
    const usage = pricedUsage(receipt, model);
    await this.parts.access.record(this.caller.id, usage);
    return { inputTokens: usage.inputTokens, outputTokens: usage.outputTokens, cost: usage.cost };
  }

  /** Records what a request that did not finish is known to have used. */
  async close(): Promise<void> {
    if (this.open) await this.parts.access.record(this.caller.id, partialUsage(this.open.receipt, this.open.model));
  }

  explain(error: unknown): ApiError {
    const { aborted, reason } = this.signal;
    if (aborted) return reason instanceof ApiError ? reason : new ApiError('cancelled', 'The request was cancelled.');
    if (!(error instanceof ApiError || error instanceof Failure)) this.parts.logError(error);
    return publicError(error, this.secrets);
  }
}
