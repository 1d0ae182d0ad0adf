import type { ListBundles } from '../../core/bundles';
import type { Extension } from '../../core/extensions';
import type { Feature } from '../../core/feature';
import type { Storage } from '../../core/log/storage';
import type { Views } from '../../core/views';
import type { Workspace } from '../../core/workspace/workspace';

export interface Parts {
  workspace: Workspace;
  storage: Storage;
  views: Views;
  listBundles: ListBundles;
  extensions(): Extension[];
}

export function hooksFeature(_parts: Parts): Feature {
  return {};
}
