export const PUBLIC_API: string = 'https://api.github.com';

/** `owner/name`. */
export const REPOSITORY_NAME: RegExp = /^[a-z0-9][\w-]{0,38}\/(?!\.\.?$)[\w.-]{1,100}$/i;

/** GitHub truncates a tree at 7 MB, which its indented JSON can exceed. */
export const LARGEST_REPLY: number = 32 * 2 ** 20;

export function parseApiUrl(setting: string): URL {
  const url = URL.canParse(setting.trim()) ? new URL(setting.trim()) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new Error('The setting outrigger.github.apiUrl must be an http or https address without a password.');
}

export function describeStranger(host: string): string {
  return `${host} did not answer as GitHub’s API does. Check the setting outrigger.github.apiUrl.`;
}

/** Undefined unless the reply is a rate limit. `message` is the reply's own, by which alone some secondary limits show. */
export function describeRateLimit(host: string, { status, headers }: Response, message: string): string | undefined {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  const isSecondary = /secondary rate limit/i.test(message);
  if (status !== 429 && !(status === 403 && (isSpent || isSecondary || headers.has('retry-after')))) return undefined;
  const untilReset = isSpent ? Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000 : 0;
  const minutes = Math.ceil((Number(headers.get('retry-after')) || untilReset) / 60);
  const limit = isSecondary
    ? `${host} got too many requests at once, which is its secondary rate limit.`
    : `The rate limit of ${host} is used up.`;
  return `${limit} Try again in ${minutes > 1 ? `${minutes} minutes` : 'a minute'}.`;
}

/** Reads addresses of the API with the user's sign-in, as far as `mostBytes`. Its errors are fit for the user. */
export interface SignedInReader {
  download(url: string, mostBytes: number, accept?: string): Promise<{ bytes: Uint8Array; isTruncated: boolean }>;
}

/** Undefined where the user has not signed in. It asks nobody. */
export type FindSignIn = (signal: AbortSignal) => Promise<SignedInReader | undefined>;

export const HOW_TO_SIGN_IN: string = 'Run “Outrigger: Sign in to GitHub” from the Command Palette.';
