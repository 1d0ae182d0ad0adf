import type { Ability, Effort, ProviderKind } from '../../shared/models';
import type { FillGap, Prices, StreamReply } from '../core/model';

/** A server, and what it takes to talk to it. */
export interface Connection {
  provider: ProviderKind;
  /** From `normalizeEndpoint`. Empty where there is no server. */
  endpoint: string;
  headers: Record<string, string>;
  key?: string;
  /** With one, `endpoint` only names the server, and stays the same from one tunnel to the next. */
  tunnel?: Tunnel;
}

/** The way to a server on another machine, for as long as it is open. */
interface Tunnel {
  /** On loopback. Requests go here. */
  address: string;
  /** What the user calls that machine. */
  name: string;
  /** Its GPU, memory and load, in one line. */
  hardware?: string;
}

/** In place of a model's name, it asks for the most suitable one on an Ollama server. No real name has this form. */
export const AUTO_MODEL = '@auto';

/** The parts of a profile that shape a request. */
export interface ModelSettings {
  model: string;
  maxOutputTokens?: number;
  contextWindowTokens?: number;
  reservedOutputTokens?: number;
  api?: 'auto' | 'chat' | 'responses';
  toolCalling?: 'auto' | 'native' | 'text';
  replayReasoning?: boolean;
  temperature?: number;
  /** For Ollama, where the profile sets no window. Unlike that one, it yields to the model's trained length. */
  preferredWindowTokens?: number;
  /** For a model that runs in this window: which weights to fetch. */
  revision?: string;
  dtype?: string;
  file?: string;
}

/** What was learned from one model's refusals on one server. It outlives the window, so validate what `read` gives. */
export interface QuirkMemory {
  read(): unknown;
  write(quirks: unknown): void;
}

/** What a server says of one of its models. A profile's own figures come first. */
export interface ModelTerms {
  /** In tokens. */
  window?: number;
  prices?: Prices;
}

export interface ListedModel extends ModelTerms {
  model: string;
  label?: string;
  /** Where the server says which it takes. */
  efforts?: Effort[];
  abilities?: Ability[];
  /** Its server passes the chats on to a hosted service. */
  isCloud?: boolean;
  /** For `AUTO_MODEL`: the one that answers. */
  standsFor?: string;
  /** For `AUTO_MODEL`: the one that fills in the middle. It may be a base model, so it is asked nothing else. */
  fillsWith?: string;
}

export interface Provider {
  connect(connection: Connection, settings: ModelSettings, memory: QuirkMemory): StreamReply;
  /** Throws a `Failure`. */
  listModels(connection: Connection, signal: AbortSignal): Promise<ListedModel[]>;
  /** A fuller list for the picker, where that takes more requests. Throws a `Failure`. */
  describeModels?(connection: Connection, signal: AbortSignal): Promise<ListedModel[]>;
  /** Undefined where the server or the model has no fill-in-the-middle. Throws a `Failure`. */
  findFill?(connection: Connection, settings: ModelSettings, signal: AbortSignal): Promise<FillGap | undefined>;
  /** Only where the list does not hold them. Throws a `Failure`. */
  readTerms?(connection: Connection, settings: ModelSettings, signal: AbortSignal): Promise<ModelTerms>;
}

/** Each adapter, with its SDK, is evaluated on first use. */
export type Providers = Record<ProviderKind, () => Promise<Provider>>;
