import type { ElicitRequest, ElicitResult } from '@modelcontextprotocol/sdk/types.js';
import { CANCELLED, type QuestionsCardData } from '../../../../shared/questions';
import { checkAnswers } from '../../../core/answers';
import { head } from '../../../core/text';
import { BY_MESSAGE, type ToolContext } from '../../../core/tool';
import { toField, type Value } from './fields';

const MOST_FIELDS = 40;
const MESSAGE_CHARACTERS = 4000;
/** The card travels with its row. */
const CARD_CHARACTERS = 32_000;

/** Puts a server's form to the user. The answers go to the server alone. */
export async function elicit(
  server: string,
  request: ElicitRequest['params'],
  { ask }: Pick<ToolContext, 'ask'>,
): Promise<ElicitResult> {
  if (request.mode === 'url') return { action: 'decline' };
  const { properties, required = [] } = request.requestedSchema;
  const fields = Object.entries(properties).map(([key, schema]) => toField(key, schema, required.includes(key)));
  const questions = fields.map(({ asked }) => asked);
  const data: QuestionsCardData = { questions, form: { message: head(request.message, MESSAGE_CHARACTERS) } };
  if (fields.length > MOST_FIELDS || JSON.stringify(data).length > CARD_CHARACTERS) return { action: 'decline' };

  function contentOf(given: unknown): Record<string, Value> {
    const answers = checkAnswers(questions, given);
    const values = fields.map(({ key, read }, position) => [key, read(answers[position]!)]);
    return Object.fromEntries(values.filter(([, value]) => value !== undefined));
  }

  const { allowed, answer } = await ask({
    title: `The MCP server ${server} asks you`,
    card: { kind: 'questions', data },
    checkAnswer: (given) => void contentOf(given),
  });
  if (allowed) return { action: 'accept', content: contentOf(answer) };
  return { action: answer === CANCELLED || answer === BY_MESSAGE ? 'cancel' : 'decline' };
}
