import { counted } from '../../../shared/amounts';
import type { ToolUsageReport } from '../../../shared/tool-usage';
import { markUntrusted } from '../../core/untrusted';
import { describePattern, observationOf, type Depth } from './describe';
import type { Excerpts } from './excerpts';
import type { Pattern } from './patterns';

export const BRIEF_CHARACTERS: number = 12_000;
/** For the fence, and the line on what did not fit. */
const BRIEF_RESERVE = 400;

const IN_EVIDENCE: Depth = { examples: 3, characters: 800 };
const IN_BRIEF: Depth = { examples: 2, characters: 320 };

const REQUEST = `Below are observations on how an agent used its tools in earlier chats. Look into them, and recommend one of these:
- a small, focused revision of a skill or a rule;
- feedback for a tool's maintainer, as a draft;
- no change, if the evidence does not call for one.
Check the evidence against the workspace first. Ask me before you change or send anything.`;

const LIMITS = `Limits:
- These are observations, not causes. A later success does not show what mended a failure, or that anything needs to change.
- Failures are matched by their wording, and recoveries by tool and target, so unrelated calls can be paired.
- Only the model's own calls in turns that have ended were read. Calls within a subagent were not. A denied or stopped call is not a failure.
- Excerpts are cut short. Credentials of common forms are hidden, but other private text is not: read this before you share it.`;

const NOTHING = 'No repeated failure, recovery or recurring sequence was found.';

export async function writeReport(
  patterns: Pattern[],
  { scope, gaps }: Pick<ToolUsageReport, 'scope' | 'gaps'>,
  excerpts: Excerpts,
): Promise<ToolUsageReport> {
  const describe = (list: Pattern[], depth: Depth) =>
    Promise.all(list.map((pattern) => describePattern(pattern, excerpts, depth)));
  const observations = await Promise.all(patterns.map((pattern) => observationOf(pattern, excerpts)));
  const found = numbered(await describe(patterns, IN_EVIDENCE));
  const evidence = ['Tool usage', [scope, ...gaps].join('\n'), found, LIMITS].join('\n\n');
  return { scope, gaps, observations, evidence, brief: briefOf(scope, await describe(byTurns(patterns), IN_BRIEF)) };
}

function briefOf(scope: string, sections: string[]): string {
  let room = BRIEF_CHARACTERS - BRIEF_RESERVE - REQUEST.length - scope.length - LIMITS.length;
  const kept: string[] = [];
  for (const section of sections) {
    if (section.length > room) continue;
    kept.push(section);
    room -= section.length;
  }
  const missing = sections.length - kept.length;
  const rest = missing > 0 ? ` ${counted(missing, 'more observation')} did not fit here.` : '';
  return [REQUEST, scope + rest, markUntrusted(numbered(kept), 'saved tool calls'), LIMITS].join('\n\n');
}

/** The strongest of each kind, then the second strongest, so that no kind crowds the others out of the brief. */
function byTurns(patterns: Pattern[]): Pattern[] {
  const rankOf = (pattern: Pattern) => patterns.filter(({ kind }) => kind === pattern.kind).indexOf(pattern);
  return patterns.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function numbered(sections: string[]): string {
  return sections.map((section, position) => `${position + 1}. ${section}`).join('\n\n') || NOTHING;
}
