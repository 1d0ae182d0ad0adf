import * as z from 'zod';
import { chatId } from './chat';
import { returns } from './method';

export interface Screenshot {
  /** A JPEG. */
  blob: string;
  width: number;
  height: number;
}

/** The data of a card of kind `browser`. */
export interface BrowserCardData {
  url: string;
  /** The element that is acted on. */
  target?: string;
  /** What is typed or pressed. */
  text?: string;
  screenshot?: Screenshot;
  /** The browser's own sandbox cannot run on this machine. */
  isUnsandboxed?: boolean;
}

export const browserRequests = {
  /** In base 64. */
  'browser/screenshot': returns<string>()(z.object({ chatId, blob: z.hash('sha256') })),
};
