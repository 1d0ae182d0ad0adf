import { changesFeature } from './features/changes';
import { chatFeature } from './features/chat';
import { editorFeature } from './features/editor';
import { modelsFeature } from './features/models';
import { modesFeature } from './features/modes';
import { permissionsFeature } from './features/permissions';
import { reviewFeature } from './features/review';
import { processesFeature } from './features/terminal/background';
import type { UiFeature } from './shell/slots';

export const features: UiFeature[] = [
  chatFeature,
  editorFeature,
  modesFeature,
  modelsFeature,
  permissionsFeature,
  reviewFeature,
  changesFeature,
  processesFeature,
];
