import type { ReviewedPull, ReviewEvent } from '../../../../../shared/github-review';
import type { AskedQuestion, QuestionsCardData } from '../../../../../shared/questions';
import { parseAnswers } from '../../../../core/answers';
import type { ToolContext } from '../../../../core/tool';
import { reviewEvent } from '../drafts/format';
import { labelOf, shortSha } from '../reading/pull';

const CHOICES: Record<ReviewEvent, string> = {
  COMMENT: 'Comment',
  APPROVE: 'Approve',
  REQUEST_CHANGES: 'Request changes',
};

export const eventArgument = reviewEvent
  .optional()
  .describe('COMMENT by default. Either other one is only proposed: the user is asked, and decides');

export interface Choice {
  /** Absent when the user chose none. */
  event?: ReviewEvent;
  /** For the model. */
  note: string;
}

/** Only a choice on the card counts: words in its text box, or in a model's call, could mean anything. */
export async function askDecision({ ask }: ToolContext, pull: ReviewedPull, proposed: ReviewEvent): Promise<Choice> {
  const question: AskedQuestion = {
    question: `What is your decision on ${labelOf(pull)} at ${shortSha(pull.head)}?`,
    hint: `The agent proposes “${CHOICES[proposed]}”. Nothing is sent yet, and you can change it in the draft.`,
    choices: Object.values(CHOICES),
  };
  const data: QuestionsCardData = { questions: [question] };
  const { allowed, answer } = await ask({
    title: question.question,
    card: { kind: 'questions', data },
    checkAnswer: (given) => void parseAnswers([question], given),
  });
  const { chosen = [], text = '' } = allowed ? parseAnswers([question], answer)[0]! : {};
  const event = reviewEvent.options.find((_, position) => chosen.includes(position));
  const choice = event ? `The user chose ${event}.` : `The user did not choose ${proposed}. Do not propose it again.`;
  return { event, note: text.trim() ? `${choice} They wrote: ${text.trim()}` : choice };
}
