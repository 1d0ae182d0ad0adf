import * as z from 'zod';
import { exactCount } from '../../../shared/amounts';
import { LONGEST_CORRECTION, type ReviewCardData, type Summary } from '../../../shared/compaction';
import { runOwnCall } from '../agent/calls';
import type { Turn } from '../agent/turn';
import type { Tool } from '../tool';
import type { Words } from './checkpoint';

const TITLE = 'Review before compacting';
const KEPT = 'The context stays as it was';

const text = z.string().max(LONGEST_CORRECTION);
const reviewAnswer = z
  .object({ correction: text, answers: z.array(text).max(3) })
  .default({ correction: '', answers: [] });

/** Puts a summary to the user, on a card. Returns their corrections, or undefined if they do not accept it. */
export async function review(turn: Turn, name: string, summary: Summary): Promise<Words[] | undefined> {
  const { progress: _, ...shown } = summary;
  const cardWith = (corrections?: string[]) => ({
    kind: 'compaction',
    data: { ...shown, corrections } satisfies ReviewCardData,
  });
  let corrections: string[] | undefined;
  const tool: Tool = {
    name,
    description: TITLE,
    schema: z.object({}),
    effect: 'read',
    prepare: async () => ({
      title: TITLE,
      async run({ ask }) {
        const checkAnswer = (given: unknown) => void correctionsIn(given, summary);
        const { allowed, answer } = await ask({ title: TITLE, card: cardWith(), checkAnswer });
        if (!allowed) return { outcome: 'cancelled', content: KEPT, summary: KEPT };
        corrections = correctionsIn(answer, summary);
        const verdict = corrections.length > 0 ? 'Corrected' : 'Confirmed';
        return { content: verdict, summary: verdict, card: cardWith(corrections) };
      },
    }),
  };
  const { row } = await runOwnCall(turn, tool, {}, { automatic: true });
  turn.signal.throwIfAborted();
  return corrections?.map((correction) => ({ row, kind: 'correction', text: correction }));
}

function correctionsIn(given: unknown, { questions }: Summary): string[] {
  const { data } = reviewAnswer.safeParse(given);
  if (!data) throw new Error(`Keep a correction or an answer within ${exactCount(LONGEST_CORRECTION)} characters.`);
  const answered = questions.flatMap((question, position) => {
    const answer = data.answers[position];
    return answer?.trim() ? `Q: ${question}\nA: ${answer}` : [];
  });
  return data.correction.trim() ? [...answered, data.correction] : answered;
}
