import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { MEND_REQUEST, type ReportCardData } from '../../../shared/verification';
import { ArtifactCard } from '../../components/artifact-card';
import type { ToolCardProps } from '../../shell/slots';
import { useView } from '../../transcript/view';

export function ReportCard(props: ToolCardProps): ReactNode {
  // An older report may no longer be true.
  const isLast = useStore(useView().rows.store, ({ rowCount }) => rowCount === props.index + 1);
  const canMend = isLast && (props.card.data as ReportCardData).verdict === 'failed';
  return (
    <ArtifactCard {...props} action={canMend ? { label: 'Mend the failures', message: MEND_REQUEST } : undefined} />
  );
}
