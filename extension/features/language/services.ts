export interface Problem {
  /** Counted from 1. */
  line: number;
  severity: 'error' | 'warning';
  message: string;
  source?: string;
}

export interface Place {
  uri: string;
  /** Counted from 1. */
  line: number;
}

export type Relation = 'definition' | 'references';

/** The editor's language services. Nothing here shows an editor. */
export interface LanguageServices {
  /** What they have reported, by URI. An empty list means that a service has looked at the file. */
  reported(): Map<string, Problem[]>;
  /** When the last report on a file came, by `performance.now()`. */
  reportedAt(uri: string): number | undefined;
  /** Makes a file known to the services, as opening it would. */
  load(uri: string): Promise<void>;
  /** Whether a running service answers `check` for this file. Most only report when they choose. */
  canCheck(uri: string): Promise<boolean>;
  /** The problems of a loaded file. Undefined when no answer is to be had. */
  check(uri: string): Promise<Problem[] | undefined>;
  /** `offset` counts the UTF-16 units before the symbol in its line. */
  find(relation: Relation, place: Place, offset: number): Promise<Place[]>;
}
