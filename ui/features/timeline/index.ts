import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const timelineFeature: UiFeature = {
  messageActions: [{ icon: 'pulse', label: 'Timeline', dialog: 'timeline', onlyShows: true }],
  dialogs: { timeline: lazy(async () => ({ default: (await import('./timeline-dialog')).TimelineDialog })) },
};
