import * as z from 'zod';
import { exactCount } from '../../shared/amounts';
import { isAnswered, type Answer, type AskedQuestion } from '../../shared/questions';

export const LONGEST_ANSWER: number = 10_000;

const answerList = z.array(z.object({ chosen: z.array(z.int().min(0)), text: z.string() }));

/** What came from the card, as answers to these questions. Throws an error for the user. */
export function parseAnswers(questions: AskedQuestion[], given: unknown): Answer[] {
  const answers = checkAnswers(questions, given);
  if (!answers.some(isAnswered)) throw new Error('Answer a question, or press Skip.');
  return answers;
}

/** The same, for a form that may be sent empty. */
export function checkAnswers(questions: AskedQuestion[], given: unknown): Answer[] {
  const answers = answerList.length(questions.length).safeParse(given).data;
  if (!answers) throw new Error('These answers do not fit the questions.');
  for (const [position, { chosen, text }] of answers.entries()) {
    const { choices = [], multiple } = questions[position]!;
    const name = `Answer ${position + 1}`;
    if (chosen.some((choice) => choice >= choices.length))
      throw new Error(`${name} has a choice that was not offered.`);
    if (chosen.length > (multiple ? choices.length : 1)) throw new Error(`${name} has too many choices.`);
    if (text.length > LONGEST_ANSWER) {
      throw new Error(`${name} is over ${exactCount(LONGEST_ANSWER)} characters. Send it as a message instead.`);
    }
  }
  return answers;
}
