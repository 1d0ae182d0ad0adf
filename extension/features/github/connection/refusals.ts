import * as z from 'zod';
import { describeRateLimit, describeStranger } from '../../../core/github';
import { parseJson } from '../../../core/json';
import { oneLine } from '../../../core/text';
import { type FailureKind, GitHubError, HOW_TO_SIGN_IN, unknownOutcome } from './errors';
import { isInBrowser } from './redirects';

export interface Attempt {
  host: string;
  /** Below the API's root, without the query. */
  path: string;
  isWrite: boolean;
  isSignedIn: boolean;
}

const fieldError = z
  .object({ field: z.string().optional(), code: z.string().optional(), message: z.string().optional() })
  .transform(({ field, code, message }) => message ?? [field, code].filter(Boolean).join(': '));
const refusalBody = z.object({ message: z.string(), errors: z.array(z.string().or(fieldError)).catch([]) });

/** For any reply of the API that is no success. */
export function refusalOf(attempt: Attempt, response: Response, text: string): GitHubError {
  const { host, isWrite } = attempt;
  const { status } = response;
  const body = refusalBody.safeParse(parseJson(text)).data;
  const said = body ? oneLine([body.message, ...body.errors].join('; '), 600) : '';
  const limit = describeRateLimit(host, response, said);
  if (limit) {
    const advice = attempt.isSignedIn ? '' : ` The limit is far higher with a sign-in. ${HOW_TO_SIGN_IN}`;
    return new GitHubError('rate-limit', limit + advice, status, said);
  }
  if (status >= 500) {
    const failure = `${host} failed with status ${status}.`;
    return isWrite ? unknownOutcome(failure, status) : new GitHubError('server', `${failure} Try again later.`, status);
  }
  if (!body) return new GitHubError('not-github', `${describeStranger(host)} Its status was ${status}.`, status);
  const [kind, message] = explain(attempt, response, said);
  return new GitHubError(kind, message, status, said);
}

function explain(
  { host, path, isWrite, isSignedIn }: Attempt,
  response: Response,
  said: string,
): [FailureKind, string] {
  const { status, headers } = response;
  const quote = `It said: ${JSON.stringify(said)}`;
  if (status === 401 && isSignedIn) {
    return ['sign-in', `${host} no longer accepts the sign-in. ${HOW_TO_SIGN_IN}`];
  }
  if (status === 401 || (status === 403 && !isSignedIn)) {
    return ['sign-in', `${host} requires a sign-in for this. ${HOW_TO_SIGN_IN} ${quote}`];
  }
  if (status === 403 && (headers.get('x-github-sso')?.startsWith('required') || /SAML enforcement/i.test(said))) {
    const advice = `Authorize it for the organization when you sign in again. ${HOW_TO_SIGN_IN}`;
    return ['sso', `The organization requires SAML single sign-on, which this sign-in lacks. ${advice}`];
  }
  const scopes = isSignedIn && [403, 404, 422].includes(status) ? missingScopes(headers, said) : [];
  if (scopes.length > 0) {
    return ['scope', `The sign-in to ${host} lacks the scope ${scopes.join(' or ')}. ${HOW_TO_SIGN_IN}`];
  }
  switch (status) {
    case 403:
      return ['forbidden', `${host} does not allow this account to do that. ${quote}`];
    case 404: {
      const doubt = isSignedIn
        ? 'It does not exist, or this account has no access to it.'
        : `It does not exist, or it is private and needs a sign-in. ${HOW_TO_SIGN_IN}`;
      return ['not-found', `${host} did not find ${oneLine(path, 200)}. ${doubt}`];
    }
    case 409:
      return ['conflict', `${host} reports a conflict. ${quote}`];
    case 410:
      return ['gone', `${host} no longer has ${oneLine(path, 200)}: it has expired or was removed. ${quote}`];
    default: {
      const mayBeOurs = isWrite && isInBrowser && /already exists/i.test(said);
      const doubt = mayBeOurs
        ? ' A browser resends a request whose connection broke, so check whether this call made it.'
        : '';
      return ['invalid', `${host} refused the request with status ${status}. ${quote}${doubt}`];
    }
  }
}

/** Any one of them would do. GitHub names `workflow` only in its message, since that depends on the files. */
function missingScopes(headers: Headers, said: string): string[] {
  if (/without .?workflow.? scope/i.test(said)) return ['workflow'];
  // A token of a GitHub App has permissions instead, and no such header.
  if (!headers.has('x-oauth-scopes')) return [];
  const listIn = (name: string): string[] => headers.get(name)?.match(/[\w:]+/g) ?? [];
  const granted = listIn('x-oauth-scopes');
  const accepted = listIn('x-accepted-oauth-scopes');
  const isGranted = (scope: string) =>
    granted.includes(scope) || (granted.includes('repo') && /^(repo[:_]|public_repo$)/.test(scope));
  return accepted.some(isGranted) ? [] : accepted;
}
