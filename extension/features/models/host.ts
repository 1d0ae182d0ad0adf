import type { Secrets } from '../../core/stored-secrets';
import type { ModelSettings, Providers, QuirkMemory } from '../../providers/provider';

/** As the user wrote them, so of any shape. */
export interface ModelSettingValues {
  profiles: unknown;
  defaultProfile: unknown;
  showDefaultProfiles: unknown;
  localServers: unknown;
  /** These two are checked already. */
  ollama?: Pick<ModelSettings, 'temperature' | 'preferredWindowTokens'>;
}

export interface KeyPrompt {
  title: string;
  prompt: string;
  /** Why a text cannot be a key, if it cannot. */
  validate(text: string): string | undefined;
  signal?: AbortSignal;
}

/** What the models feature needs of the editor. */
export interface ModelHost {
  providers: Providers;
  secrets: Secrets;
  settings(): ModelSettingValues;
  saveUserSetting(name: 'profiles' | 'defaultProfile', value: unknown): PromiseLike<void>;
  /** A password box outside the webview. Undefined when it is dismissed. */
  askKey(prompt: KeyPrompt): PromiseLike<string | undefined>;
  /** Whether one of VS Code's models would answer without asking for the user's consent. */
  hasConsent?(model: string): Promise<boolean>;
  quirksOf(modelKey: string): QuirkMemory;
  /** What the server last said of the model's window and prices. */
  termsOf(modelKey: string): QuirkMemory;
}
