import type { ToolRow } from './rows';

/** One line of a subagent's work: a call, or else something that it said or was told. */
export interface SubagentLine {
  text: string;
  state?: ToolRow['state'];
  summary?: string;
}

/** The data of a card of kind `subagent`. */
export interface SubagentCardData {
  /** Its start. */
  task: string;
  /** The last few. */
  calls: SubagentLine[];
  callCount: number;
  /** The blob that holds all of its events, once it has ended. */
  transcript?: string;
}
