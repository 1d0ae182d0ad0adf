import { useState } from 'react';
import type { ToolUsageReport } from '../../../shared/tool-usage';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';

export interface ReportActions {
  inspect(): void;
  copy(): void;
  /** Set once this report's brief is on the clipboard. */
  copied?: string;
  problem?: string;
}

const COPIED = 'Copied. Read it before you send or share it.';

export function useReportActions({ evidence, brief }: ToolUsageReport): ReportActions {
  const work = useWork();
  const [copiedBrief, setCopiedBrief] = useState<string>();
  return {
    inspect: () => work.start(() => rpc.request('tool-usage/inspect', { evidence })),
    copy: () => work.start(() => rpc.request('editor/copy', { text: brief }).then(() => setCopiedBrief(brief)), COPIED),
    copied: copiedBrief === brief ? COPIED : undefined,
    problem: work.problem,
  };
}
