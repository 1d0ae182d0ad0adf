import type { ModelCatalog } from '../../../shared/models';
import type { QuietModel } from '../../core/model';
import type { Workspace } from '../../core/workspace/workspace';

/** What suggestions need of the rest of the product. The chat is no part of it. */
export interface SuggestionHost {
  workspace: Workspace;
  models: { discover(): Promise<void>; catalog(): Promise<ModelCatalog> };
  /** Without an id, `resolve` takes the default profile. */
  loadQuietModels(): Promise<{ resolve(id: string | undefined, maxTokens: number): Promise<QuietModel> }>;
  log: { info(line: string): void; show(preserveFocus: boolean): void };
}
