import type { LanguageRegistration } from 'shiki/core';
import type { TokenRule } from '../../../shared/contract/theme';

/** A run of text and its CSS. Without a colour it takes the editor's foreground. */
export interface Token {
  text: string;
  color?: string;
  fontStyle?: 'italic';
  fontWeight?: 'bold';
  textDecoration?: 'underline';
}

export interface HighlightRequest {
  type: 'highlight';
  /** One code block in one theme. */
  block: number;
  language: string;
  /** The block's last line so far, again, and whatever follows it. */
  text: string;
}

export type WorkerRequest =
  | HighlightRequest
  | { type: 'theme'; rules: TokenRule[] }
  | { type: 'grammars'; grammars: LanguageRegistration[] }
  | { type: 'forget'; block: number };

export interface WorkerAnswer {
  block: number;
  /** Absent when the text could not be highlighted. */
  lines?: Token[][];
}
