import type { AddClientAuthentication } from '@modelcontextprotocol/sdk/client/auth.js';
import { fromBase64 } from '../../../../shared/base64';

const PEM = /^-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----$/;

const ALGORITHMS = {
  ES256: { name: 'ECDSA', namedCurve: 'P-256' },
  RS256: { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' },
};

/** Where a client's secret is a private key, the client signs an assertion, and the key is never sent. */
export async function signerFor(clientId: string, secret = ''): Promise<AddClientAuthentication | undefined> {
  if (!secret.includes('PRIVATE KEY-----')) return undefined;
  for (const [alg, parameters] of Object.entries(ALGORITHMS)) {
    if (!(await isKeyFor(parameters, secret))) continue;
    const { createPrivateKeyJwtAuth } = await import('@modelcontextprotocol/sdk/client/auth-extensions.js');
    return createPrivateKeyJwtAuth({ issuer: clientId, subject: clientId, privateKey: secret, alg });
  }
  throw new Error('The private key must be a P-256 or RSA key in PKCS #8 form, without a passphrase.');
}

async function isKeyFor(parameters: EcKeyImportParams | RsaHashedImportParams, pem: string): Promise<boolean> {
  try {
    const bytes = fromBase64(PEM.exec(pem)?.[1] ?? '');
    await crypto.subtle.importKey('pkcs8', bytes, parameters, false, ['sign']);
    return true;
  } catch {
    return false;
  }
}
