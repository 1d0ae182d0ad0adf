import * as z from 'zod';
import type { Connection } from './provider';

/** What it takes to renew and to revoke a token. Both addresses are paths on the server's own origin. */
const grant = z.object({
  clientId: z.string(),
  resource: z.string(),
  tokenPath: z.string(),
  revocationPath: z.string().optional(),
  refreshToken: z.string().optional(),
  /** In milliseconds since 1970. */
  renewAt: z.number().optional(),
  expiresAt: z.number().optional(),
});
export type Grant = z.infer<typeof grant>;

/** As it is kept in the secret storage. An empty key records that the server needs none. */
export const credential = z.object({ key: z.string(), isSignedIn: z.boolean().optional(), grant: grant.optional() });
export type Credential = z.infer<typeof credential>;

export interface Credentials {
  read(server: Connection): Promise<Credential | undefined>;
  /** The key for a request. Throws a `Failure` when a sign-in has ended. */
  current(server: Connection): Promise<string | undefined>;
  store(server: Connection, value: Credential): Promise<void>;
  remove(server: Connection): Promise<void>;
}
