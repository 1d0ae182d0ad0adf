/** Something that kept a reading from being whole, or a target from being found. */
export interface Diagnostic {
  code:
    | 'no-repository'
    | 'no-branch'
    | 'no-match'
    | 'several-matches'
    | 'not-found'
    | 'list-truncated'
    | 'extension-skipped'
    | 'extension-failed'
    | 'extension-no-identity'
    | 'files-unlisted'
    | 'guide-missing'
    | 'guidance-changed'
    | 'guidance-incomplete'
    | 'section-unreadable';
  message: string;
}
