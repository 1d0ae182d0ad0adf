/** The message box of one repository in the Source Control view. */
export interface MessageInput {
  /** Such as `git`. */
  provider: string;
  rootUri?: string;
  /** It follows the provider's own value only while the view shows it. */
  text(): string;
  /** Resolves to false where the editor refuses, as it does when the text has changed meanwhile. */
  setText(text: string): Promise<boolean>;
}

export interface SourceControl {
  /** The workbench's commands that these tools need and it lacks. */
  missingCommands(): Promise<string[]>;
  inputs(): MessageInput[];
  /** Opens the view and gives the input the focus. Rejects where the view does not show it. */
  focusInput(signal: AbortSignal): Promise<void>;
  /** Runs the commit action of the input that has the focus. Without one, it does nothing. */
  accept(): Promise<void>;
  /** Gives the provider's answer time to arrive. Resolves early once `isDone`. */
  waitFor(isDone: () => boolean, signal: AbortSignal): Promise<void>;
}
