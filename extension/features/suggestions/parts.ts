/** A file or a notebook cell. */
export interface SuggestedDocument {
  /** A cell's own, or its notebook's. */
  uri: string;
  languageId: string;
  /** Its first 2,000 characters, which can give a secret away. */
  opening: string;
}

/** `path` is the document's name for a prompt. `refusal` is a sentence for the output channel. */
export type Clearance = { path: string } | { refusal: string };

export interface Question {
  system: string;
  prompt: string;
  maxTokens: number;
}

export interface Answer {
  text: string;
  /** It reached `maxTokens`, so its end is missing. */
  isCut: boolean;
}

/** What completion and next edit share. */
export interface SuggestionParts {
  /** Judges trust, the language's switch, ignored files and secrets. Ask before each request. Never rejects. */
  clear(document: SuggestedDocument): Promise<Clearance>;
  /**
   * One request to the suggestions' model. Rejects with the signal's reason, or with a `Failure` that the status bar
   * already shows. After a failure nothing is sent for a while, unless the user `isAsking` by a command. That command
   * logs the failure, which is otherwise logged here.
   */
  ask(question: Question, signal: AbortSignal, isAsking?: boolean): Promise<Answer>;
  /** Whether a completion is being asked for, or was offered for the text and the cursor as they stand. */
  isCompleting(): boolean;
  /** A line in the output channel. It must hold nothing of a file's text. */
  log(line: string): void;
  showLog(): void;
}

/** Next edit is started once, when it is turned on or one of its commands is run. It follows its own setting from then on. */
export interface NextEdit {
  /** By their ids in the manifest. */
  commands: Record<string, () => unknown>;
  /** Whether an edit is on offer as ghost text, for the text and the cursor as they stand. */
  hasGhostText(): boolean;
  dispose(): void;
}
