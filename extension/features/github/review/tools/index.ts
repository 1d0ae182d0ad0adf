import type { Tool } from '../../../../core/tool';
import type { DraftStore } from '../drafts/store';
import type { ReviewParts } from '../parts';
import { Snapshots } from '../reading/snapshots';
import { contextTool } from './context';
import { previewTool } from './preview';
import { reviseTool } from './revise';
import { showTool } from './show';
import { submitTool } from './submit';

export function reviewTools(parts: ReviewParts, store: DraftStore): Tool[] {
  const kit = { parts, store, snapshots: new Snapshots() };
  return [contextTool(kit), previewTool(kit), reviseTool(kit), showTool(kit), submitTool(kit)];
}
