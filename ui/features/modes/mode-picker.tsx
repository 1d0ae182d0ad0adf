import type { ReactNode } from 'react';
import type { Selection } from '../../../shared/models';
import { QuickPick, type PickItem } from '../../components/quick-pick';
import type { DialogProps } from '../../shell/slots';
import { choose, modes, strategies, useChoice } from './choice';
import './modes.css';

export function ModePicker({ close }: DialogProps): ReactNode {
  const current = useChoice();
  const items = [
    ...(['ask', 'plan', 'agent'] as const).map((mode) =>
      itemFor('Mode in this chat', modes[mode], { mode }, mode === current.mode),
    ),
    ...(['fast', 'planning'] as const).map((strategy) =>
      itemFor('Strategy in Agent mode', strategies[strategy], { strategy }, strategy === current.strategy),
    ),
  ];
  return (
    <QuickPick title="Mode and strategy" placement="toolbar" items={items} close={close}>
      <p>The shield decides which changes need your approval.</p>
    </QuickPick>
  );
}

function itemFor(group: string, { name, hint }: typeof strategies.fast, parts: Selection, current: boolean): PickItem {
  return {
    id: name,
    group,
    label: name,
    description: hint,
    icon: current ? 'check' : 'blank',
    note: current ? 'current' : undefined,
    current,
    pick: () => choose(parts),
  };
}
