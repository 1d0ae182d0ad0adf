import * as z from 'zod';
import type { Card } from '../../../shared/cards';
import {
  isAnswered,
  partsOf,
  type Answer,
  type AskedQuestion,
  type QuestionsCardData,
} from '../../../shared/questions';
import { isObject } from '../../core/json';
import { clipped, oneLine } from '../../core/text';
import { BY_MESSAGE, type Tool, type ToolContext, type ToolOutput } from '../../core/tool';
import { parseAnswers } from '../../core/answers';

const SHOWN_CHARACTERS = 1000;

const SKIPPED =
  'The user skipped these questions. Do not ask them again: use your judgement, and say what you assumed.';
const REPLIED = 'The user sent a message instead of answering here. It follows.';

const question = z.object({
  question: z.string().trim().min(1).max(500),
  choices: z.array(z.string().trim().min(1).max(200)).max(8).optional(),
  multiple: z.boolean().optional(),
});
const schema = z.object({ questions: z.array(z.preprocess(withChoices, question)).min(1).max(4) });

export const askQuestions: Tool<z.infer<typeof schema>> = {
  name: 'ui/ask_questions',
  description: 'Ask the user what only they can decide, and wait. They can always answer in their own words.',
  schema,
  needs: 'file',
  effect: 'read',
  prepare: async ({ questions }) => ({
    title: questions.length === 1 ? 'Ask a question' : `Ask ${questions.length} questions`,
    run: (context) => putToUser(questions, context),
  }),
};

/** Other agents' tools call them `options`. Dropped as an unknown key, they would leave "Which of these?" bare. */
function withChoices(asked: unknown): unknown {
  return isObject(asked) && Array.isArray(asked.options) ? { choices: asked.options, ...asked } : asked;
}

async function putToUser(questions: AskedQuestion[], { ask }: ToolContext): Promise<ToolOutput> {
  const card = cardOf({ questions });
  const { allowed, answer } = await ask({
    title: titleOf(questions),
    card,
    checkAnswer: (given) => void parseAnswers(questions, given),
  });
  if (!allowed && answer === BY_MESSAGE) return { content: REPLIED, summary: 'You replied in a message', card };
  if (!allowed) return { content: SKIPPED, summary: 'Skipped', card };

  const answers = parseAnswers(questions, answer);
  const count = answers.filter(isAnswered).length;
  return {
    content: questions.map((asked, position) => inWords(asked, answers[position]!)).join('\n\n'),
    summary: count === questions.length ? 'Answered' : `${count} of ${questions.length} answered`,
    card: cardOf({ questions, answers: answers.map(shortened) }),
  };
}

/** It is also what a screen reader announces. */
function titleOf([first, ...others]: AskedQuestion[]): string {
  return others.length === 0 ? oneLine(first!.question, 500) : `The agent has ${others.length + 1} questions`;
}

function inWords(asked: AskedQuestion, answer: Answer): string {
  return `Q: ${asked.question}\nA: ${partsOf(asked, answer).join('\nA: ') || '(no answer)'}`;
}

function shortened({ chosen, text }: Answer): Answer {
  return { chosen, text: clipped(text, SHOWN_CHARACTERS) };
}

function cardOf(data: QuestionsCardData): Card {
  return { kind: 'questions', data };
}
