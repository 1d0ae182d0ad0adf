import { hasServer, type ProviderKind, type ServerKind } from '../../shared/models';

interface Layout {
  home: string;
  chatPath: string;
  /** Reduces a typed path, which may name one API method, to the prefix that all methods share. */
  prefixOf(path: string): string;
}

const layouts: Record<ServerKind, Layout> = {
  'openai-compatible': {
    home: 'https://api.openai.com',
    chatPath: '/chat/completions',
    // A bare host means /v1, so a server with no prefix at all is known by its whole chat address.
    prefixOf: (path) => path.replace(/(?<=.)\/(chat\/completions|responses|models)$/, '') || '/v1',
  },
  anthropic: {
    home: 'https://api.anthropic.com',
    chatPath: '/messages',
    prefixOf: (path) => {
      const prefix = path.replace(/\/(messages|chat\/completions|models)$/, '');
      return /\/v\d+$/.test(prefix) ? prefix : `${prefix}/v1`;
    },
  },
  ollama: {
    home: 'http://127.0.0.1:11434',
    chatPath: '/api/chat',
    prefixOf: (path) => path.replace(/(\/api(\/chat|\/generate|\/tags)?|\/v1(\/chat\/completions)?)$/, ''),
  },
};

/** One spelling for every way to type a server's address. Keys are bound to it. */
export function normalizeEndpoint(provider: ProviderKind, baseUrl: string | undefined): string {
  if (!hasServer(provider)) return '';
  const layout = layouts[provider];
  const url = parseAddress(baseUrl?.trim() || layout.home);
  const path = url.pathname
    .replace(/\/+/g, '/')
    .replace(/\/$/, '')
    .replace(/(\/v1)+(?=\/|$)/, '/v1');
  return url.origin + layout.prefixOf(path) + url.search;
}

/** Where chat requests go. Empty where there is no server. */
export function chatUrl(provider: ProviderKind, endpoint: string): string {
  return hasServer(provider) ? methodUrl(endpoint, layouts[provider].chatPath) : '';
}

/** The address of one API method, such as `/models?limit=5`, with the endpoint's own query kept. */
export function methodUrl(endpoint: string, method: string): string {
  const base = new URL(endpoint);
  const [path, query] = method.split('?');
  const search = [base.search.slice(1), query].filter(Boolean).join('&');
  return base.origin + base.pathname.replace(/^\/(chat\/completions)?$/, '') + path + (search && `?${search}`);
}

export function isLoopback(endpoint: string): boolean {
  return URL.canParse(endpoint) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(endpoint).hostname);
}

// The messages never quote the address: it may hold a password.
function parseAddress(address: string): URL {
  if (!/^https?:\/\//i.test(address)) throw new Error('The server’s address must start with http:// or https://.');
  if (!URL.canParse(address)) throw new Error('The server’s address is not a valid URL.');
  const url = new URL(address);
  if (url.username || url.password) {
    throw new Error('The server’s address must not hold a user name or password. Store a key instead.');
  }
  if ([...url.searchParams.keys()].some((name) => /key|token|secret|^(sig|code)$/i.test(name))) {
    throw new Error(
      'The server’s address must not hold a key, since it is saved with every chat. Store a key instead.',
    );
  }
  return url;
}
