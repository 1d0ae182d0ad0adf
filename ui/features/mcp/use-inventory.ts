import { useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import type { McpInventory } from '../../../shared/mcp';
import { rpc } from '../../shell/rpc';

/** Both parts are missing until the host has answered. */
export function useInventory(): { inventory?: McpInventory; failure?: string } {
  const [known, setKnown] = useState<ReturnType<typeof useInventory>>({});
  useEffect(() => {
    let asked = 0;
    let shown = 0;
    async function read(rereads: boolean): Promise<void> {
      const turn = ++asked;
      const next = await rpc.request('mcp/list', { rereads }).then(
        (inventory) => ({ inventory }),
        (error: unknown) => ({ failure: messageOf(error) }),
      );
      if (turn < shown) return;
      shown = turn;
      setKnown(next);
    }
    void read(true);
    return rpc.on('mcp/changed', () => void read(false));
  }, []);
  return known;
}
