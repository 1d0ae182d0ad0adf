import { useEffect } from 'react';
import { create } from 'zustand';
import type { TokenRule } from '../../../shared/contract/theme';
import { rpc } from '../../shell/rpc';
import { builtInRules } from './built-in-rules';

const useRules = create<{ rules?: TokenRule[] }>(() => ({}));
let readings = 0;

/** The syntax colours of the active theme. Undefined until they have been read, which the first use starts. */
export function useTokenRules(): TokenRule[] | undefined {
  useEffect(() => {
    if (readings === 0) watchTheme();
  }, []);
  return useRules(({ rules }) => rules);
}

function watchTheme(): void {
  rpc.on('theme/changed', readRules);
  new MutationObserver(readRules).observe(document.body, { attributeFilter: ['class', 'data-vscode-theme-id'] });
  void readRules();
}

async function readRules(): Promise<void> {
  const reading = ++readings;
  const fromHost = await rpc.request('theme/tokens', {}).catch(() => undefined);
  const rules = fromHost?.length ? fromHost : await builtInRules(document.body.classList);
  const isNew = JSON.stringify(rules) !== JSON.stringify(useRules.getState().rules);
  if (reading === readings && isNew) useRules.setState({ rules });
}
