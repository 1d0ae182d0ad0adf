import { lazy } from 'react';
import type { ToolRow } from '../../../shared/rows';
import type { ReportCardData } from '../../../shared/verification';
import type { UiFeature } from '../../shell/slots';

const verdictOf = ({ card }: ToolRow) => (card?.data as ReportCardData | undefined)?.verdict;

export const verificationFeature: UiFeature = {
  toolCards: {
    report: {
      isShown: (row) => verdictOf(row) === 'failed',
      mark: (row) => (verdictOf(row) === 'unverified' ? { icon: 'warning', text: 'Warning' } : undefined),
      Body: lazy(async () => ({ default: (await import('./report-card')).ReportCard })),
    },
    repair: { mark: () => ({ icon: 'tools', text: 'Sent back' }), wraps: true, Body: () => null },
  },
};
