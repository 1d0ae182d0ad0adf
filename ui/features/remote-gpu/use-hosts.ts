import { useEffect, useState } from 'react';
import type { RemoteHostList } from '../../../shared/contract/remote';
import { messageOf } from '../../../shared/errors';
import { rpc } from '../../shell/rpc';

/** Both parts are missing until the host has answered. */
export function useHosts(): { list?: RemoteHostList; failure?: string } {
  const [known, setKnown] = useState<ReturnType<typeof useHosts>>({});
  useEffect(() => {
    rpc.request('remote/list', {}).then(
      // A notification that came first is newer.
      (list) => setKnown((last) => (last.list ? last : { list })),
      (error) => setKnown({ failure: messageOf(error) }),
    );
    return rpc.on('remote/changed', (list) => setKnown({ list }));
  }, []);
  return known;
}
