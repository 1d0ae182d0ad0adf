import { OAuthTokensSchema } from '@modelcontextprotocol/sdk/shared/auth.js';
import { z } from 'zod';
import { sha256 } from '../../../core/hash';
import { parseJson } from '../../../core/json';
import type { Secrets } from '../../../core/stored-secrets';

const VERSION = 1;

const stored = z.object({
  /** For a secret header. */
  token: z.string().optional(),
  /** The configured client that `client` and `tokens` belong to. */
  configured: z.string().optional(),
  client: z
    .looseObject({
      client_id: z.string(),
      client_secret: z.string().optional(),
      redirect_uris: z.array(z.string()).optional(),
    })
    .optional(),
  tokens: OAuthTokensSchema.optional(),
  /** What the last sign-in asked for. */
  scope: z.string().optional(),
});

export type Stored = z.infer<typeof stored>;

/** One endpoint's credentials in SecretStorage. Each secret that passes through is added to `seen`. */
export class Vault {
  constructor(
    private readonly secrets: Secrets,
    private readonly endpoint: URL,
    readonly seen: Set<string> = new Set(),
  ) {}

  async read(): Promise<Stored> {
    const text = await this.secrets.get(await this.name());
    if (text === undefined) return {};
    const json = parseJson(text);
    const version = z.object({ version: z.number() }).safeParse(json).data?.version ?? 0;
    const record = version === VERSION ? stored.safeParse(json).data : undefined;
    if (record) return this.noted(record);
    const cause = version > VERSION ? 'were stored by a newer Outrigger. Update it, or sign' : 'are damaged. Sign';
    throw new Error(`This server’s credentials ${cause} out of the server to remove them.`);
  }

  async update(change: Stored): Promise<void> {
    const record = { version: VERSION, ...(await this.read()), ...this.noted(change) };
    await this.secrets.store(await this.name(), JSON.stringify(record));
  }

  async clear(): Promise<void> {
    await this.secrets.delete(await this.name());
  }

  private noted(record: Stored): Stored {
    const { token, client, tokens } = record;
    for (const secret of [token, client?.client_secret, tokens?.access_token, tokens?.refresh_token]) {
      if (secret) this.seen.add(secret);
    }
    return record;
  }

  /** A digest, since names are not secret and an address may be. */
  private async name(): Promise<string> {
    return `mcp:${await sha256(this.endpoint.href)}`;
  }
}
