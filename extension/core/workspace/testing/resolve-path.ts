import { parsePath } from '../paths';
import { resolveLinks } from '../resolve-path';
import type { Workspace } from '../workspace';

export const resolvePath = async (workspace: Workspace, spelled: string) =>
  resolveLinks(workspace, parsePath(workspace, spelled));
