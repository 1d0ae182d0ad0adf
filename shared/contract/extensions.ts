import * as z from 'zod';
import type { Tally } from '../usage';
import { returns } from './method';
import type { PermissionsProblem } from './permissions';

/** Another extension that has asked to use the user's models. */
export interface Caller {
  id: string;
  /** As it was when it asked. */
  name: string;
  isAllowed: boolean;
  /** Absent until its first request to a model. */
  usage?: Tally;
}

export interface ModelAccess {
  callers: Caller[];
  /** Why no decision counts, so that all are refused. */
  problem?: PermissionsProblem;
}

/** The data of a card of kind `extension-tool`. */
export interface ExtensionToolCardData {
  /** Absent for a tool that only the allow-list lets through. */
  provider?: string;
  /** The first few arguments, shortened. */
  fields: [name: string, text: string][];
  isShortened: boolean;
}

export const extensionRequests = {
  'extensions/list-access': returns<ModelAccess>()(z.object({})),
  'extensions/set-access': returns()(z.object({ id: z.string(), isAllowed: z.boolean() })),
  /** Sets a damaged file aside, so that each extension is asked about again. */
  'extensions/reset-access': returns()(z.object({})),
};

export interface ExtensionNotifications {
  /** A caller's access or usage. */
  'extensions/changed': Record<string, never>;
}
