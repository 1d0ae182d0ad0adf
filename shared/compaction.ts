export type CompactionMode = 'automatic' | 'manual' | 'guided';

/** The review that `/compact review` opens. Unlike a guided one, it is no part of a turn that could be continued. */
export const REVIEW_BY_HAND: string = 'compaction/review';
export const GUIDED_REVIEW: string = 'compaction/guided_review';

export const LONGEST_CORRECTION: number = 1000;

/** What the model made of the earlier conversation. It is advice, and may be wrong. */
export interface Summary {
  objective: string;
  constraints: string[];
  progress: string[];
  nextSteps: string[];
  /** What it found unclear. At most three. */
  questions: string[];
}

/** The data of a card of kind `compaction`. */
export type ReviewCardData = Omit<Summary, 'progress'> & { corrections?: string[] };

/** What a review card sends with its decision. `answers` go with the questions, and a blank one skips its question. */
export interface ReviewAnswer {
  correction: string;
  answers: string[];
}

export interface CheckpointView {
  row: number;
  isActive: boolean;
  at: number;
  /** Exactly what the model gets. */
  text: string;
  /** Estimates of the whole request. */
  tokens?: { before: number; after: number };
}

export interface Inspection {
  mode: CompactionMode;
  /** The size of request at which it starts by itself. Absent when the model's window is not known. */
  threshold?: number;
  checkpoint?: CheckpointView;
}
