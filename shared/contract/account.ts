import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';
import { connection } from './models';

/** In US dollars. A figure that the gateway does not give is absent. */
export interface Budget {
  name: string;
  spent?: number;
  limit?: number;
  remaining?: number;
  /** A date in ISO form, or a word such as "monthly". */
  resets?: string;
}

/** What a gateway says of the user. */
export interface Statement {
  budgets: Budget[];
  /** By their names on screen. */
  facts: Record<string, string | undefined>;
  /** What the gateway did not tell. */
  note?: string;
}

/** The user's standing with the server of one chat's model. It holds no key, and no part of one. */
export interface Account {
  server: string;
  gateway?: string;
  /** `ended`: a sign-in that the server no longer takes. `editor`: VS Code signs in by itself. */
  access: 'signed-in' | 'ended' | 'key' | 'no-key' | 'editor' | 'embedded';
  canSignIn: boolean;
  /** Absent where the server offers none, or wants a key first. */
  statement?: Statement;
  /** Why the server could not be asked. */
  problem?: string;
}

export const accountRequests = {
  /** Asks the server each time, and never asks the user for a key. */
  'account/read': returns<Account>()(z.object({ chatId })),
  /** For a chat's server, or one that has no profile yet. Answers when the browser has come back; false if cancelled. */
  'account/sign-in': returns<boolean>()(z.union([z.object({ chatId }), connection])),
  'account/cancel-sign-in': returns()(z.object({})),
  /** Deletes the key here. Answers with what is left to do at the server, if anything. */
  'account/sign-out': returns<string | undefined>()(z.object({ chatId })),
};
