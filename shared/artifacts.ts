import type { Row } from './rows';

const KINDS = new Set(['plan', 'walkthrough', 'report']);

/** The data of a card of kind `plan`, `walkthrough` or `report`: a document that the user reads and comments on. */
export interface ArtifactCardData {
  /** The Markdown, or its start when there is a blob. */
  markdown: string;
  /** Holds the whole of a long one. */
  blob?: string;
}

export function artifactIn(row: Row): ArtifactCardData | undefined {
  return row.kind === 'tool' && row.card && KINDS.has(row.card.kind) ? (row.card.data as ArtifactCardData) : undefined;
}
