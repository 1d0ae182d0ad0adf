import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';

export type PartKind =
  | 'system'
  | 'tools'
  | 'rules'
  | 'attachment'
  | 'memory'
  | 'summary'
  | 'messages'
  | 'results'
  | 'references'
  | 'other';

/** All tokens are estimates. */
export interface ContextLine {
  name: string;
  tokens?: number;
  /** What it is made of. Of many, only the largest. */
  items?: ContextLine[];
}

export interface ContextReport {
  /** No request has been answered since the chat began or was compacted, so this is what the next one starts with. */
  isPreview: boolean;
  window?: number;
  /** Absent while the chat has no usable model. */
  reserve?: number;
  parts: { kind: PartKind; tokens: number; items: ContextLine[] }[];
  /** The reply to that request, and all that followed. */
  addedSince: number;
  leftOut: ContextLine[];
}

export const contextRequests = {
  'context/report': returns<ContextReport>()(z.object({ chatId })),
};
