import type { Feature } from '../../core/feature';

export const questionsFeature: Feature = {
  tools: async () => [(await import('./ask-questions')).askQuestions],
};
