import { unlessAborted } from '../../../core/abort';
import type { Credential, SignInParts } from './credential';
import { NeedsCredential, type HttpAddress } from './port';
import type { Vault } from './vault';

export function secretHeader(
  { name, scheme }: NonNullable<HttpAddress['secretHeader']>,
  endpoint: URL,
  vault: Vault,
  { askSecret }: SignInParts,
): Credential {
  const prefix = scheme && `${scheme} `;
  return {
    kind: 'token',
    header: name,
    async value() {
      const { token } = await vault.read();
      return token && prefix + token;
    },
    renew: async () => {},
    async obtain({ refused }, signal) {
      const prompt = `${refused ? 'The server refused the stored token. ' : ''}It is sent in the ${name} header, to this address only.`;
      const asked = askSecret(`Token for ${endpoint.origin}${endpoint.pathname}`, prompt);
      const typed = (await unlessAborted(asked, signal))?.trim() ?? '';
      // People paste the whole value of the header.
      const token = typed.toLowerCase().startsWith(prefix.toLowerCase()) ? typed.slice(prefix.length).trim() : typed;
      if (!token) throw new NeedsCredential('No token was given.', 'token');
      if (/[^ -~]/.test(token)) {
        throw new NeedsCredential('The token holds a character that a header cannot carry. Copy it again.', 'token');
      }
      await vault.update({ token });
    },
  };
}
