import type { UiFeature } from '../../shell/slots';
import { actionsCards } from './actions';
import { reviewCards } from './review';

export const githubFeature: UiFeature = { toolCards: { ...actionsCards, ...reviewCards } };
