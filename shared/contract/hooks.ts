import * as z from 'zod';
import type { Hook } from '../hooks';
import { returns } from './method';
import type { PermissionsProblem } from './permissions';

/** One file of hooks, or one entry in a manifest. It is enabled as a whole. */
export interface HookComponent {
  id: string;
  /** Such as "Workspace" or "Extension acme.tools". */
  origin: string;
  path: string;
  /** `lapsed` was enabled as it no longer is. Only `on` runs. */
  state: 'on' | 'off' | 'lapsed';
  /** Absent when there is nothing to enable. */
  digest?: string;
  description?: string;
  hooks: Hook[];
  /** Why it, or some of its hooks, cannot be used. */
  problems: string[];
}

export interface HookInventory {
  components: HookComponent[];
  /** Why some components may be missing. */
  problems: string[];
  /** Why no decision counts, so that all are off. */
  decisionsProblem?: PermissionsProblem;
}

export const hookRequests = {
  'hooks/list': returns<HookInventory>()(z.object({})),
  /** `digest` is of what the user was shown. Refused if the component is no longer that. */
  'hooks/enable': returns()(z.object({ id: z.string(), digest: z.string() })),
  'hooks/disable': returns()(z.object({ id: z.string() })),
  /** Sets a damaged file of decisions aside, and starts again with all off. */
  'hooks/reset': returns()(z.object({})),
};
