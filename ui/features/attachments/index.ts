import { lazy } from 'react';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';
import { attach } from './arriving';
import { mentionTrigger, sourceNamed } from './mentions';
import { MessageAttachments } from './message-attachments';

// Not in a component: "Add to Chat" may have opened this page, and comes before any is drawn.
rpc.on('attachments/offered', ({ targets }) =>
  attach(targets.map((each) => ('path' in each && each.path[0] === '@' && sourceNamed(each.path.slice(1))) || each)),
);

export const attachmentsFeature: UiFeature = {
  composerChips: [lazy(async () => ({ default: (await import('./draft-chips')).DraftChips }))],
  composerToolbar: [lazy(async () => ({ default: (await import('./attach-button')).AttachButton }))],
  composerTriggers: [mentionTrigger],
  dialogs: { attach: lazy(async () => ({ default: (await import('./attach-picker')).AttachPicker })) },
  // Not lazy: pictures that came late would push an approval below them from under the pointer.
  messageAttachments: MessageAttachments,
};
