export interface AskedQuestion {
  question: string;
  choices?: string[];
  /** More than one choice may be taken. */
  multiple?: boolean;
  /** Shown below the question. */
  hint?: string;
  /** What is filled in at first. */
  initial?: Answer;
}

export interface Answer {
  /** Positions among the question's choices. */
  chosen: number[];
  text: string;
}

/** The data of a card of kind `questions`. */
export interface QuestionsCardData {
  questions: AskedQuestion[];
  /** One for each question, once the user has submitted them. A long text is cut. */
  answers?: Answer[];
  /** Makes it another program's form: a question takes its choices or else a text, and all may be left empty. */
  form?: { message: string };
}

/** The `answer` to a form that the user dismissed, rather than declined. */
export const CANCELLED: string = 'cancelled';

export function isAnswered({ chosen, text }: Answer): boolean {
  return chosen.length > 0 || text.trim() !== '';
}

/** The choices that were taken, then the user's own words. */
export function partsOf({ choices = [] }: AskedQuestion, { chosen, text }: Answer): string[] {
  return [...choices.filter((_, position) => chosen.includes(position)), text.trim()].filter(Boolean);
}
