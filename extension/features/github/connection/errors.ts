export type FailureKind =
  | 'rate-limit'
  /** There is none, it was declined, or GitHub no longer accepts it. */
  | 'sign-in'
  | 'scope'
  /** The organization wants its own single sign-on. */
  | 'sso'
  | 'forbidden'
  | 'not-found'
  | 'gone'
  /** 409, such as for an empty repository. */
  | 'conflict'
  /** 400 or 422. */
  | 'invalid'
  /** The repository has another name now, and nothing was written. */
  | 'moved'
  | 'server'
  | 'not-github'
  | 'too-large'
  | 'unreachable'
  /** A write may or may not have happened. */
  | 'unknown-outcome';

/** Its message is fit for the user and the model. It holds neither the token nor a signed address. */
export class GitHubError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    /** Absent where no reply came. */
    readonly status?: number,
    /** What GitHub itself said, with its field errors, on one line. */
    readonly said: string = '',
  ) {
    super(message);
  }
}

export function isFailure(error: unknown, ...kinds: FailureKind[]): error is GitHubError {
  return error instanceof GitHubError && kinds.includes(error.kind);
}

export { HOW_TO_SIGN_IN } from '../../../core/github';

export function unknownOutcome(cause: string, status?: number): GitHubError {
  const advice =
    'The change may have been made, and Outrigger did not send it again. Check on GitHub before you repeat it.';
  return new GitHubError('unknown-outcome', `${cause} ${advice}`, status);
}
