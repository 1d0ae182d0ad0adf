import { useEffect, useState } from 'react';
import type { Result } from '../../../shared/contract';
import type { ScopeChoice } from '../../../shared/contract/permissions';
import type { ApprovalMode } from '../../../shared/permissions';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

export const modeLabels: Record<ApprovalMode, string> = { ask: 'Ask first', auto: 'Auto' };

/** The host's answer, kept current. Another window gives no sign of its changes, so focus asks again. */
export function usePermissions<Name extends 'permissions/state' | 'permissions/rules'>(
  name: Name,
): Result<Name> | undefined {
  const [answer, setAnswer] = useState<Result<Name>>();
  useEffect(() => {
    let latest: Promise<unknown> | undefined;
    function load(): void {
      const request = rpc.request<'permissions/state' | 'permissions/rules'>(name, {});
      latest = request;
      request.then((value) => request === latest && setAnswer(value as Result<Name>), reportProblem);
    }
    load();
    window.addEventListener('focus', load);
    const subscriptions = [rpc.on('permissions/changed', load), rpc.on('view/environment', load)];
    return () => {
      latest = undefined;
      window.removeEventListener('focus', load);
      subscriptions.forEach((unsubscribe) => unsubscribe());
    };
  }, [name]);
  return answer;
}

export function chooseScope(chatId: string, scope: ScopeChoice): void {
  rpc
    .request('permissions/set-scope', { chatId, scope })
    .then((newChat) => (newChat ? rpc.request('chats/open', { chatId: newChat }) : undefined))
    .catch(reportProblem);
}

export function nameOf(path: string): string {
  return path.replace(/^.*[/\\]|^\d+:/s, '');
}
