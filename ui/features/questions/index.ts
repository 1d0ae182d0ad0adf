import { lazy } from 'react';
import type { UiFeature } from '../../shell/slots';

export const questionsFeature: UiFeature = {
  toolCards: {
    questions: {
      Body: lazy(async () => ({ default: (await import('./questions-card')).QuestionsCard })),
      Approval: lazy(async () => ({ default: (await import('./answer-form')).AnswerForm })),
      isShown: () => true,
      speaksToUser: true,
      mark: ({ state }) => (state === 'waiting' ? { icon: 'question', text: 'Needs your answer' } : undefined),
    },
  },
};
