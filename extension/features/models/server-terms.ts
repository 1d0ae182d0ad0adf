import { isEmbedded } from '../../../shared/models';
import { unlessAborted } from '../../core/abort';
import { Failure } from '../../core/failure';
import type { Connection, ModelTerms, Providers } from '../../providers/provider';
import { isNamed, type Profile } from './profiles';

const FRESH_MS = 600_000;
/** A turn goes on without the figures after this. They still count for the next one when they come. */
const PATIENCE_MS = 3000;
const TIMEOUT_MS = 30_000;

type Lookup = (profile: Profile) => ModelTerms;

interface Answer {
  askedAt: number;
  /** Settles when the server has answered, failed or taken too long. */
  waited: Promise<unknown>;
  lookup?: Lookup;
}

/** What servers say of their models' windows and prices. Each is asked when a turn first needs it. */
export class ServerTerms {
  private readonly answers = new Map<string, Answer>();

  constructor(private readonly providers: Providers) {}

  /** Undefined when the server has not answered. Throws only the signal's reason. */
  async of(profile: Profile, connection: Connection, signal: AbortSignal): Promise<ModelTerms | undefined> {
    const { listModels, readTerms } = await this.providers[connection.provider]();
    // A tunnel's address and hardware change, while the server behind it stays the same.
    const name = JSON.stringify([{ ...connection, tunnel: undefined }, readTerms && profile.settings]);
    let answer = this.answers.get(name);
    if (!answer || Date.now() - answer.askedAt > FRESH_MS) {
      answer = this.ask(answer?.lookup, async (timeout) => {
        const terms = await readTerms?.(connection, profile.settings, timeout);
        const listed = terms || isEmbedded(connection.provider) ? [] : await listModels(connection, timeout);
        return (wanted) => terms ?? listed.find(({ model }) => isNamed(wanted, model)) ?? {};
      });
      this.answers.set(name, answer);
    }
    if (!answer.lookup) await unlessAborted(answer.waited, signal);
    const terms = answer.lookup?.(profile);
    return terms && { window: terms.window, prices: terms.prices };
  }

  /** The last answer stays in use until there is a new one. */
  private ask(last: Lookup | undefined, read: (timeout: AbortSignal) => Promise<Lookup>): Answer {
    const reading = read(AbortSignal.timeout(TIMEOUT_MS)).then(
      (lookup) => void (answer.lookup = lookup),
      (error: unknown) => {
        // The chat's own request reports the fault. By the next turn the server may be up, or the model pulled.
        const { transient, remedy } = error instanceof Failure ? error.options : {};
        if (transient || remedy === 'choose-model') answer.askedAt = 0;
      },
    );
    const waited = unlessAborted(reading, AbortSignal.timeout(PATIENCE_MS)).catch(() => {});
    const answer: Answer = { askedAt: Date.now(), waited, lookup: last };
    return answer;
  }
}
