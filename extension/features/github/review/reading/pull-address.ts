import { parseAddress } from '../../checkouts/addresses';
import type { Server } from '../../parts';
import type { Target } from './pull';

export function parsePullAddress(url: string, server: Server): Target {
  const { owner, repo, page } = parseAddress(url, server);
  const [kind, number = ''] = page;
  if (kind !== 'pull' || !/^[1-9]\d{0,9}$/.test(number)) {
    throw new Error(`That is not a pull request’s address, such as ${server.webOrigin}/OWNER/REPO/pull/12.`);
  }
  return { owner, repo, number: Number(number) };
}
