import { useEffect, useState } from 'react';
import type { TokenRule } from '../../../shared/contract/theme';
import type { Line } from '../../components/diff/lines';
import { openBlock } from '../../components/highlight/highlighter';
import { languageOf } from '../../components/highlight/languages';
import type { Token } from '../../components/highlight/protocol';
import { useTokenRules } from '../../components/highlight/token-rules';
import type { Stretch } from './outline';

/** By the line's place in its stretch. */
type Colours = (Token[] | undefined)[];

/** Colours the stretches in view one at a time, so that those which scroll past are never started. */
export function useColours(inView: Stretch[]): (stretch: Stretch) => Colours | undefined {
  const rules = useTokenRules();
  const [done] = useState(() => new WeakMap<Stretch, { rules: TokenRule[]; colours: Colours }>());
  const [working, setWorking] = useState<Stretch>();
  const next = rules && inView.find((stretch) => done.get(stretch)?.rules !== rules);
  if (next && !working) setWorking(next);

  useEffect(() => {
    if (!working || !rules) return;
    void colour(working, rules).then((colours) => {
      done.set(working, { rules, colours });
      setWorking(undefined);
    });
  }, [working, rules, done]);

  return (stretch) => done.get(stretch)?.colours;
}

/** Each side is read on its own, since the two together are not a program. */
async function colour({ path, lines }: Stretch, rules: TokenRule[]): Promise<Colours> {
  const language = languageOf(path.replace(/.*[./:]/s, ''));
  if (!language) return [];
  const tokens = new Map<Line, Token[] | undefined>();
  for (const other of lines.some(({ change }) => change === 'removed') ? ['added', 'removed'] : ['removed']) {
    const side = lines.filter(({ change, piece }) => change !== other && piece === undefined);
    const block = openBlock(language, rules);
    const highlighted = await block.highlight(side.map(({ text }) => text).join('\n'));
    block.close();
    for (const [position, line] of side.entries()) tokens.set(line, highlighted?.[position]);
  }
  // What is approved is the line's own text, never the highlighter's idea of it.
  const spells = (line: Line) => tokens.get(line)?.reduce((all, { text }) => all + text, '') === line.text;
  return lines.map((line) => (spells(line) ? tokens.get(line) : undefined));
}
