import type { ReactNode } from 'react';
import { QuickPick } from '../../components/quick-pick';
import type { DialogProps } from '../../shell/slots';
import { effortLabels, selectEffort, useCurrentModel } from './selection';

export function EffortPicker({ close }: DialogProps): ReactNode {
  const { choice, effort: current } = useCurrentModel();
  const items = (choice?.efforts ?? []).map((effort) => ({
    id: effort,
    label: effortLabels[effort],
    group: 'Reasoning effort',
    icon: effort === current ? 'check' : 'blank',
    note: effort === choice?.defaultEffort ? 'default' : undefined,
    current: effort === current,
    pick: () => selectEffort(effort),
  }));
  return <QuickPick title="Reasoning effort" placement="toolbar" items={items} close={close} />;
}
