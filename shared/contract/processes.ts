import * as z from 'zod';
import type { CommandCardData } from '../commands';
import { chatId } from './chat';
import { returns } from './method';

/** The most characters of output in one answer. */
export const SHOWN_OUTPUT: number = 16_000;

/** A command that this window has run for a chat. */
export interface ListedCommand extends Pick<CommandCardData, 'cwd' | 'sandbox' | 'exitCode' | 'endedBy'> {
  /** Counts the window's commands. */
  serial: number;
  /** Its start, if it is long. */
  command: string;
  isBackground: boolean;
  /** It is `stopping` until its exit has been seen. */
  state: 'running' | 'stopping' | 'ended';
  /** How long it had run when it was listed. The two ends' clocks may differ. */
  milliseconds: number;
  /** Whether a background process has given evidence of being ready. */
  isReady: boolean;
  /** Its own servers that accept connections, as URLs. */
  addresses: string[];
}

export interface OutputDelta {
  /** Lines that are final. */
  text: string;
  /** Where `text` ends in all that the command has printed: the next request's `from`. */
  end: number;
  /** Too much has come since `from`, and `text` is only its end. */
  isCut: boolean;
  /** The line being written, which the next delta replaces. */
  unfinished: string;
}

const command = z.object({ chatId, serial: z.int().min(0) });

export const processRequests = {
  /** Those that still run come first, and then the latest to end. */
  'processes/list': returns<ListedCommand[]>()(z.object({ chatId })),
  /** Output is never pushed, so none flows to a closed drawer or faster than the page can draw. */
  'processes/output': returns<OutputDelta>()(command.extend({ from: z.int().min(0) })),
  'processes/stop': returns()(command),
  'processes/open-output': returns()(command),
};

export interface ProcessNotifications {
  'processes/changed': { chatId: string; commands: ListedCommand[] };
}
