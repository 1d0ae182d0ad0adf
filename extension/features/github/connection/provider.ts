import type { Server } from '../parts';
import { GitHubError } from './errors';

/** VS Code has none of this name. Whoever stands in for GitHub on this machine brings their own. */
export const LOOPBACK_PROVIDER: string = 'github-loopback';

/**
 * The authentication provider whose tokens are this server's. `enterpriseUris` are the values of the setting
 * `github-enterprise.uri` that are in play: the user's own, and the one in effect, which a workspace can set.
 */
export function providerFor(server: Server, enterpriseUris: unknown[]): string {
  if (server.kind === 'public') return 'github';
  const isThisServer = (uri: unknown) =>
    typeof uri === 'string' && URL.canParse(uri) && new URL(uri).origin === server.webOrigin;
  if (enterpriseUris.length > 0 && enterpriseUris.every(isThisServer)) return 'github-enterprise';
  if (server.kind === 'loopback') return LOOPBACK_PROVIDER;
  throw new GitHubError(
    'sign-in',
    `To sign in to ${server.host}, set github-enterprise.uri to ${server.webOrigin} in your user settings, ` +
      'and to nothing else in the workspace’s.',
  );
}
