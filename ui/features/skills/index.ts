import { lazy } from 'react';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { UiFeature } from '../../shell/slots';
import { useSkills } from './store';

rpc.on('skills/show', ({ query }) => {
  useSkills.setState({ query });
  openDialog('skills');
});
rpc.on('refine/pending', ({ pending }) => useSkills.setState({ pending }));

export const skillsFeature: UiFeature = {
  composerChips: [lazy(async () => ({ default: (await import('./chips')).SkillChips }))],
  dialogs: {
    skills: lazy(async () => ({ default: (await import('./skill-picker')).SkillPicker })),
    revisions: lazy(async () => ({ default: (await import('./revisions-dialog')).RevisionsDialog })),
  },
};
