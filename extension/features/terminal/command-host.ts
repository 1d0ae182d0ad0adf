import type { Edits } from '../../core/edits/edits';
import type { Storage } from '../../core/log/storage';
import type { Listing, StartingCommand } from './background/listing';

/** What every tool that runs commands works with. */
export interface CommandHost {
  edits: Edits;
  /** Holds the saved rules. */
  storage: Storage;
  /** The user's setting. `auto` uses a sandbox where there is one, and `required` refuses where there is none. */
  sandboxSetting(): 'auto' | 'required' | 'off';
  /** Shows a command in the Terminal drawer. */
  listCommand?(command: StartingCommand): Promise<Listing>;
}
