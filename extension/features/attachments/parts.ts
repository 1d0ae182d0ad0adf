import type { Attachment } from '../../../shared/attachments';
import type { Chats } from '../../core/chat/chats';
import type { MachineFacts } from '../../core/machine-facts';
import type { Workspace } from '../../core/workspace/workspace';

export interface Diagnostic {
  /** Counted from 1. */
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

/** A command in one of the user's own terminals. */
export interface Execution {
  terminal: string;
  command: string;
  /** The end of its output, with escape sequences. */
  raw: string;
  isCut?: boolean;
  ending?: { exitCode?: number };
}

/** What attachments need of the editor. */
export interface Editor {
  activePlace(): Pick<Attachment, 'uri' | 'lines'> | undefined;
  /** A URI from the page, as this host spells it. */
  ownUri(uri: string): string;
  symbols(query: string): Promise<Required<Pick<Attachment, 'uri' | 'lines'> & { symbol: string }>[]>;
  /** The URIs of the text editors' tabs, in their order. */
  tabs(): string[];
  diagnostics(): Map<string, Diagnostic[]>;
  /** Newest first. */
  executions(): Execution[];
  /** The names of the terminals that report no commands. */
  silentTerminals(): string[];
  reveal(reference: Attachment): Promise<void>;
  showText(name: string, text: string): Promise<void>;
}

export interface Parts {
  workspace: Workspace;
  chats: Pick<Chats, 'get' | 'logOf'>;
  facts: MachineFacts;
  editor: Editor;
  /** For all of one message's attachments. */
  mostTokens(): number;
}
