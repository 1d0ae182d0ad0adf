import { openDialog } from '../../shell/dialogs';
import type { ComposerTrigger, Suggestion } from '../../shell/slots';
import { routeTo, titleOf, useAgents } from './store';

const MOST_SUGGESTIONS = 30;

export const agentTrigger: ComposerTrigger = {
  character: '#',
  atStartOnly: true,
  suggest(query) {
    // "#12" is an issue, and "##" a heading.
    if (/^\P{L}/u.test(query)) return [];
    const { agents } = useAgents.getState();
    const all = agents.flatMap((agent) =>
      [undefined, ...agent.skills].map((skill): Suggestion => ({
        label: titleOf(agent, skill),
        description: (skill ?? agent).description,
        icon: skill ? 'lightbulb' : 'hubot',
        insert: '',
        onAccept: () => routeTo(agent, skill),
      })),
    );
    const startsWord = ({ label }: Suggestion) => spaced(label).includes(spaced(query));
    const found = all.filter(startsWord).slice(0, MOST_SUGGESTIONS);
    const label = agents.length > 0 ? 'All remote agents…' : 'No remote agents yet…';
    return query ? found : [...found, { label, icon: 'gear', insert: '', onAccept: () => openDialog('agents') }];
  },
};

function spaced(text: string): string {
  return ` ${text.toLowerCase().replace(/[\s:_-]+/g, ' ')}`;
}
