import { messageOf } from '../../../shared/errors';
import type { Finding, HealthAction, HealthCheck } from '../../core/health';
import { isFailure } from './connection/errors';
import type { GitHubParts } from './parts';

const signIn: HealthAction = { label: 'Sign in', command: 'outrigger.signInToGitHub' };
const openSetting: HealthAction = { label: 'Open setting', setting: 'outrigger.github.apiUrl' };

export function gitHubChecks(parts: GitHubParts): HealthCheck[] {
  const check = { section: 'Other services', name: 'GitHub' } as const;
  const fallbackFix = 'Check the network and the proxy, and the setting outrigger.github.apiUrl.';
  try {
    return [{ ...check, address: parts.server().apiUrl, fallbackFix, run: (signal) => examine(parts, signal) }];
  } catch (error) {
    const finding: Finding = { state: 'failed', summary: messageOf(error), fix: 'Correct it.', action: openSetting };
    return [{ ...check, run: () => finding }];
  }
}

async function examine(parts: GitHubParts, signal: AbortSignal): Promise<Finding> {
  const { isSignedIn, request } = await parts.connect('read', signal);
  if (!isSignedIn) {
    const summary = 'You have not signed in, so it was not contacted. Public repositories need no sign-in.';
    return { state: 'inapplicable', summary, action: signIn };
  }
  try {
    const { headers } = await request('GET /user');
    const left = headers['x-ratelimit-remaining'];
    const limit = left && /^\d+$/.test(left) ? `, with ${left} requests left this hour` : '';
    return { state: 'passed', summary: `It accepts the sign-in${limit}.` };
  } catch (error) {
    if (!isFailure(error, 'sign-in', 'scope', 'sso')) throw error;
    return { state: 'failed', summary: error.message, fix: 'Sign in again.', action: signIn };
  }
}
