import { useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import type { TokenRule } from '../../../shared/contract/theme';
import { openBlock } from './highlighter';
import { languageOf } from './languages';
import type { Token } from './protocol';
import { useTokenRules } from './token-rules';

/** Long code is coloured a piece at a time, so that drawing the answer is never one long task. */
const PIECE_LENGTH = 1500;
/** New code waits this long for its colours, so that it is drawn once and not twice. */
const PATIENCE_MS = 40;

/** A string is a line that is not highlighted. */
export type CodeLine = Token[] | string;

interface Highlighted {
  code: string;
  lines: Token[][];
}

const nothing: Highlighted = { code: '', lines: [] };

/** The lines of `code`, coloured as the worker catches up. `isWhole` holds none back for its colours. */
export function useCodeLines(code: string, fenceLanguage: string, isWhole: boolean): CodeLine[] {
  const language = languageOf(fenceLanguage);
  const rules = useTokenRules();
  const [highlighted, setHighlighted] = useState(nothing);
  const chase = useRef<Chase>(undefined);

  useEffect(() => {
    if (!language || !rules) return undefined;
    chase.current = startChase(language, rules, setHighlighted);
    return chase.current.stop;
  }, [language, rules]);
  useEffect(() => chase.current?.reach(code), [code, language, rules]);

  const coloured = language && code.startsWith(highlighted.code) ? highlighted : nothing;
  const shown = useShownCode(code, isWhole ? '' : coloured.code);
  return useMemo(() => withPlainRest(coloured, shown), [coloured, shown]);
}

/** As much of `code` as is coloured, has been shown before, or has waited long enough. All of it without colours. */
function useShownCode(code: string, coloured: string): string {
  const [overdue, setOverdue] = useState(code);
  const isWaiting = coloured !== '' && coloured !== code && overdue !== code;
  const giveUp = useEffectEvent(() => setOverdue(code));
  useEffect(() => {
    if (!isWaiting) return undefined;
    const timer = setInterval(giveUp, PATIENCE_MS);
    return () => clearInterval(timer);
  }, [isWaiting]);

  if (coloured === '' && overdue !== code) setOverdue(code);
  if (!isWaiting) return code;
  return overdue.length > coloured.length && code.startsWith(overdue) ? overdue : coloured;
}

function withPlainRest({ code: covered, lines }: Highlighted, code: string): CodeLine[] {
  const plain = code.slice(covered.length).split('\n');
  const last = lines.at(-1);
  if (!last) return plain;
  const [restOfLine, ...more] = plain;
  return [...lines.slice(0, -1), restOfLine ? [...last, { text: restOfLine }] : last, ...more];
}

interface Chase {
  reach(code: string): void;
  stop(): void;
}

/** Sends the worker only what is new, and only once it has answered, however fast the code grows. */
function startChase(language: string, rules: TokenRule[], report: (done: Highlighted) => void): Chase {
  let block = openBlock(language, rules);
  let done = nothing;
  let wanted = '';
  let state: 'idle' | 'busy' | 'stopped' = 'idle';

  async function advance(): Promise<void> {
    if (state !== 'idle' || done.code === wanted) return;
    if (!wanted.startsWith(done.code)) {
      block.close();
      [block, done] = [openBlock(language, rules), nothing];
    }
    const pieceEnd = wanted.indexOf('\n', done.code.length + PIECE_LENGTH);
    const code = pieceEnd === -1 ? wanted : wanted.slice(0, pieceEnd);
    state = 'busy';
    const lines = await block.highlight(code.slice(done.code.lastIndexOf('\n') + 1));
    if (state !== 'busy') return;
    state = lines ? 'idle' : 'stopped';
    done = lines ? { code, lines: [...done.lines.slice(0, -1), ...lines] } : nothing;
    report(done);
    void advance();
  }

  return {
    reach(code) {
      wanted = code;
      void advance();
    },
    stop() {
      state = 'stopped';
      block.close();
    },
  };
}
