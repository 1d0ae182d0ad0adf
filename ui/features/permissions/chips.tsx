import type { ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { PickerButton } from '../../components/picker-button';
import { useChat } from '../../shell/chat-store';
import './permissions.css';
import { modeLabels, nameOf, usePermissions } from './state';

export function ModeChip(): ReactNode {
  const state = usePermissions('permissions/state');
  const unavailable = useChat(({ environment }) => environment.toolsUnavailable);
  if (!state || unavailable === 'no-folder') return null;
  if (unavailable === 'untrusted') {
    const label = 'Approval: Ask first, locked until you trust this workspace';
    return (
      <button type="button" className="picker-button mode-ask" aria-disabled aria-label={label} title={label}>
        <Icon name="lock" />
        <span className="picker-button-text">{modeLabels.ask}</span>
      </button>
    );
  }
  const text = modeLabels[state.mode];
  return (
    <PickerButton
      dialog="access"
      className={`mode-${state.mode}`}
      icon={state.problem ? 'warning' : 'shield'}
      label={`Approval: ${text}`}
      detail={state.problem?.message}
      text={text}
    />
  );
}

/** Shown only for a scope other than the workspace. */
export function ScopeChip(): ReactNode {
  const scope = useChat((state) => state.chat?.selection.scope);
  const hasTools = useChat(({ environment }) => !environment.toolsUnavailable);
  if (!scope || !hasTools) return null;
  const isFile = scope.kind === 'file';
  const text = isFile ? `Only ${nameOf(scope.path)}` : 'Whole machine';
  return (
    <PickerButton
      dialog="access"
      className="scope-chip"
      icon={isFile ? 'pinned' : 'device-desktop'}
      label={`Access: ${text}`}
      detail={isFile ? scope.path : undefined}
      text={text}
    />
  );
}
