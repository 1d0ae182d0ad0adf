/** The most chats that one analysis reads. */
export const MOST_CHATS: number = 50;

export interface Observation {
  kind: 'recovery' | 'repeated-failure' | 'sequence';
  /** The tool, or the tools of a sequence. */
  subject: string;
  finding: string;
}

/** All of its text is redacted and bounded. */
export interface ToolUsageReport {
  /** What was read, in one sentence. */
  scope: string;
  /** What was left out. */
  gaps: string[];
  observations: Observation[];
  evidence: string;
  /** A message that asks a new chat to look into the observations. */
  brief: string;
}

export interface ToolUsageTip {
  text: string;
  /** Digests of the failures that it is about, for dismissing it. */
  topics: string[];
  report: ToolUsageReport;
}
