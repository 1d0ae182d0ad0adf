import type { UiFeature } from '../../shell/slots';
import { actionsCards } from './actions';
import { commitCards } from './commits';
import { reviewCards } from './review';

export const githubFeature: UiFeature = { toolCards: { ...actionsCards, ...commitCards, ...reviewCards } };
