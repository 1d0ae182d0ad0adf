import type { Selection } from '../../../shared/models';
import type { Destination } from '../../../shared/ollama';
import type { Connection } from '../provider';

/** The Ollama servers that this window knows, each named by its endpoint. For one that is gone, a method throws. */
export interface OllamaServers {
  /** `first` leads them, even if it is an SSH host that is not connected. */
  list(first?: string): Destination[];
  /** With its key, and the tunnel that is open now. */
  connect(server: string): Promise<Connection>;
  /** Gives up on a server that stays silent. */
  ask<Answer>(
    server: string,
    question: (connection: Connection, signal: AbortSignal) => Promise<Answer>,
  ): Promise<Answer>;
  /** Undefined for a model that is not Ollama's, or not set up. */
  placeOf(selection: Selection): { server: string; model: string } | undefined;
  /** The model's id in the picker. A server that no profile names gets one, so that the id outlasts the window. */
  adopt(server: string, model: string): Promise<string>;
  setDefault(id: string): PromiseLike<void>;
  /** Brings the picker up to date with what the server holds. */
  refresh(server: string): Promise<void>;
}
