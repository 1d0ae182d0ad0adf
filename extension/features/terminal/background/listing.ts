import type { CommandCardData } from '../../../../shared/commands';
import type { CommandOutput } from '../command-output';

// How whoever runs a command shows it in the Terminal drawer.

export interface StartingCommand {
  chatId: string;
  card: CommandCardData;
  output: CommandOutput;
  /** The turn's, for a command that ends with it. */
  signal?: AbortSignal;
}

/** Empty for a command that could not be started. */
export type CommandEnding = Pick<CommandCardData, 'exitCode' | 'endedBy'> & { signalName?: string };

export interface Listing {
  /** Aborts on the drawer's Stop, and with the command's own signal. */
  signal: AbortSignal;
  /** Call it once the exit has been seen. Only the first call counts. */
  end(ending: CommandEnding): void;
}
