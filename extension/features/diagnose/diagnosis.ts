import type { HealthResult } from '../../../shared/health';
import { unlessAborted } from '../../core/abort';
import { describeFailure } from '../../core/failure';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';

export const DEADLINE_MS: number = 20_000;
const LAST_RESORT = 'Run Developer: Reload Window. If this stays, report it with a copy of this report.';

export type CheckSource = () => Promise<HealthCheck[]>;

interface Options {
  /** Makes a text fit to show and to share. */
  clean(text: string): string;
  onChange(results: HealthResult[]): void;
}

interface Entry {
  result: HealthResult;
  action?: HealthAction;
}

/** One run of every check, side by side. Nothing that a check does can hold up or fail another. */
export class Diagnosis {
  private readonly ending = new AbortController();
  /** By source, so that the order does not depend on which was quickest. */
  private readonly entries: Entry[][] = [];
  private nextId = 0;
  private isLate = false;

  constructor(private readonly options: Options) {}

  get results(): HealthResult[] {
    return this.entries.flat().map(({ result }) => result);
  }

  async run(sources: CheckSource[]): Promise<HealthResult[]> {
    const deadline = setTimeout(() => {
      this.isLate = true;
      this.ending.abort(new Error(`It did not answer in ${DEADLINE_MS / 1000} seconds.`));
    }, DEADLINE_MS);
    await Promise.all(sources.map((source, place) => this.runSource(source, place)));
    clearTimeout(deadline);
    return this.results;
  }

  cancel(): void {
    this.ending.abort();
  }

  actionOf(id: number): HealthAction | undefined {
    return this.entries.flat().find(({ result }) => result.id === id)?.action;
  }

  private async runSource(source: CheckSource, place: number): Promise<void> {
    const checks = await this.attempt(source).catch((error: unknown): HealthCheck[] => [
      { section: 'This window', name: 'Listing the checks', run: () => Promise.reject(error) },
    ]);
    const { clean, onChange } = this.options;
    const entries = checks.map(({ section, name, address }): Entry => ({
      result: { id: this.nextId++, section, name: clean(name), address: address && clean(address), state: 'running' },
    }));
    this.entries[place] = entries;
    onChange(this.results);
    await Promise.all(checks.map((check, index) => this.runCheck(check, entries[index]!)));
  }

  private async runCheck(check: HealthCheck, entry: Entry): Promise<void> {
    const { clean, onChange } = this.options;
    const finding = await this.findingOf(check);
    entry.action = finding?.action;
    entry.result = {
      ...entry.result,
      state: finding?.state ?? 'cancelled',
      summary: finding && clean(finding.summary),
      fix: finding?.fix && clean(finding.fix),
      action: finding?.action?.label,
    };
    onChange(this.results);
  }

  /** Undefined when it was cancelled. */
  private async findingOf(check: HealthCheck): Promise<Finding | undefined> {
    const { signal } = this.ending;
    try {
      return await this.attempt(async () => check.run(signal));
    } catch (error) {
      if (signal.aborted && !this.isLate) return undefined;
      return { state: 'failed', summary: describeFailure(error), fix: check.fallbackFix ?? LAST_RESORT };
    }
  }

  private async attempt<Value>(work: () => Promise<Value>): Promise<Value> {
    this.ending.signal.throwIfAborted();
    return unlessAborted(work(), this.ending.signal);
  }
}
