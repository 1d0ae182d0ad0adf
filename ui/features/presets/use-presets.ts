import { useCallback, useEffect, useRef, useState } from 'react';
import type { PresetList } from '../../../shared/contract/presets';
import { messageOf } from '../../../shared/errors';
import { rpc } from '../../shell/rpc';

interface Known {
  list?: PresetList;
  failure?: string;
}

/** Read again when the page gets the focus back, since another window, a setting or a skill may have changed. */
export function usePresets(): Known & { reload(): Promise<void> } {
  const [known, setKnown] = useState<Known>({});
  const latest = useRef<Promise<Known>>(undefined);

  const reload = useCallback(async () => {
    const request = rpc.request('presets/list', {}).then(
      (list) => ({ list }),
      (error: unknown) => ({ failure: messageOf(error) }),
    );
    latest.current = request;
    const answer = await request;
    if (latest.current === request) setKnown(answer);
  }, []);

  useEffect(() => {
    const look = () => void reload();
    look();
    addEventListener('focus', look);
    return () => removeEventListener('focus', look);
  }, [reload]);
  return { ...known, reload };
}
