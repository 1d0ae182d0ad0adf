import { createHighlighterCoreSync, type GrammarState, type ThemedToken } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { HighlightRequest, Token, WorkerAnswer, WorkerRequest } from './protocol';

/** Stands for "no colour of its own": shiki insists on a default foreground. */
const UNCOLOURED = '#00000001';
/** Longer lines are minified or data, and can keep a grammar busy for seconds. */
const LONGEST_LINE = 2000;
const [ITALIC, BOLD, UNDERLINE] = [1, 2, 4];

/** The worker's whole job. It remembers each block's grammar state at the start of its last line. */
export function createTokenizer(): (request: WorkerRequest) => WorkerAnswer | undefined {
  const shiki = createHighlighterCoreSync({
    engine: createJavaScriptRegexEngine({ forgiving: true }),
    langs: [],
    themes: [],
  });
  const states = new Map<number, GrammarState | undefined>();
  let themeCount = 0;

  function highlight({ block, language, text }: HighlightRequest): Token[][] {
    const tokenize = (code: string) =>
      shiki.codeToTokens(code, {
        lang: language,
        theme: `theme-${themeCount}`,
        grammarState: states.get(block),
        tokenizeMaxLineLength: LONGEST_LINE,
        // The first lines also compile the grammar's patterns, which a slow machine must have time for.
        tokenizeTimeLimit: 5000,
      });
    const lastBreak = text.lastIndexOf('\n');
    const finished = lastBreak === -1 ? undefined : tokenize(text.slice(0, lastBreak));
    if (finished) states.set(block, finished.grammarState);
    return [...(finished?.tokens ?? []), ...tokenize(text.slice(lastBreak + 1)).tokens].map((line) =>
      joinAlike(line.map(toToken)),
    );
  }

  return (request) => {
    if (request.type === 'highlight') {
      try {
        return { block: request.block, lines: highlight(request) };
      } catch {
        return { block: request.block };
      }
    }
    if (request.type === 'grammars') shiki.loadLanguageSync(request.grammars);
    if (request.type === 'forget') states.delete(request.block);
    if (request.type === 'theme') {
      const settings = [{ settings: { foreground: UNCOLOURED } }, ...request.rules.filter(({ scope }) => scope)];
      shiki.loadThemeSync({ name: `theme-${++themeCount}`, fg: UNCOLOURED, bg: UNCOLOURED, settings });
    }
    return undefined;
  };
}

/** Each token costs the page an element. Blanks look the same in any colour. */
function joinAlike(tokens: Token[]): Token[] {
  const joined: Token[] = [];
  for (const token of tokens) {
    const last = joined.at(-1);
    if (!last || !looksAlike(last, token)) joined.push(token);
    else joined[joined.length - 1] = { ...(isBlank(last) ? token : last), text: last.text + token.text };
  }
  return joined;
}

function looksAlike(a: Token, b: Token): boolean {
  if (a.textDecoration !== b.textDecoration) return false;
  return (
    isBlank(a) || isBlank(b) || (a.color === b.color && a.fontStyle === b.fontStyle && a.fontWeight === b.fontWeight)
  );
}

function isBlank({ text }: Token): boolean {
  return /^[ \t]*$/.test(text);
}

function toToken({ content, color, fontStyle = 0 }: ThemedToken): Token {
  const token: Token = { text: content };
  if (color && color !== UNCOLOURED) token.color = color;
  if (fontStyle & ITALIC) token.fontStyle = 'italic';
  if (fontStyle & BOLD) token.fontWeight = 'bold';
  if (fontStyle & UNDERLINE) token.textDecoration = 'underline';
  return token;
}
