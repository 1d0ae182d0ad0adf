/** An Ollama server whose models can be managed. */
export interface Destination {
  /** Its endpoint. */
  id: string;
  name: string;
  hardware?: string;
}

export interface Destinations {
  /** That of the chat's model comes first. */
  destinations: Destination[];
  pulls: Pull[];
}

/** A part is missing where the server does not say. */
export interface InstalledModel {
  name: string;
  bytes?: number;
  family?: string;
  /** Such as "7.6B". */
  parameters?: string;
  quantization?: string;
  /** The tokens that it was trained for. */
  window?: number;
  /** In Ollama's words: `completion`, `tools`, `vision`, `thinking`, `embedding`… */
  capabilities?: string[];
  /** The server passes its chats on to Ollama's hosted service. */
  isCloud: boolean;
  canChat: boolean;
}

/** What one server holds. */
export interface Library {
  models: InstalledModel[];
  /** `name` chooses Auto, and `standsFor` then answers. Missing when no model suits it. */
  auto?: { name: string; standsFor: string };
  /** The names of the chat's model and of the default one, where they are on this server. */
  inChat?: string;
  byDefault?: string;
}

export interface Pull {
  /** A destination's id, and its name when the pull began. */
  server: string;
  serverName: string;
  model: string;
  state: 'running' | 'paused' | 'failed' | 'done';
  stage: 'manifest' | 'layers' | 'verifying';
  /** In bytes, over the layers that the server has come to. */
  completed: number;
  total: number;
  problem?: string;
}
