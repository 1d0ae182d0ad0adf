import { useRef, type MouseEvent, type ReactNode } from 'react';
import type { Rule, RuleList } from '../../../shared/contract/permissions';
import type { RuleAction } from '../../../shared/permissions';
import { Icon } from '../../components/icon';
import { IconButton } from '../../components/icon-button';

export const actionLabels: Record<RuleAction, string> = {
  allow: 'Always allow',
  ask: 'Always ask',
  deny: 'Always deny',
};

const icons: Record<RuleAction, string> = { allow: 'check', ask: 'shield', deny: 'circle-slash' };

interface SavedRulesProps {
  chatId: string;
  rules: RuleList['rules'];
  revoke(rule: Rule): void;
}

export function SavedRules({ chatId, rules, revoke }: SavedRulesProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null);
  const sources = [...new Set(rules.map(({ source }) => source ?? ''))].toSorted();

  function onRevoke({ detail }: MouseEvent, rule: Rule): void {
    // The next rule moves under the second half of a double click.
    if (detail > 1) return;
    heading.current?.focus({ preventScroll: true });
    revoke(rule);
  }

  return (
    <div className="saved-rules">
      <h3 ref={heading} tabIndex={-1}>
        Saved rules
      </h3>
      <p className="field-hint">
        {rules.length === 0 ? 'None yet.' : 'Deny outranks ask, and ask outranks allow, wherever each applies.'}
      </p>
      {sources.map((source) => (
        <div key={source}>
          <h4>{source || 'Built-in tools'}</h4>
          <ul>
            {rules
              .filter((rule) => (rule.source ?? '') === source)
              .toSorted((a, b) => a.tool.localeCompare(b.tool))
              .map((rule) => {
                const terms = `${actionLabels[rule.action]} in ${reachOf(rule, chatId)}`;
                return (
                  <li key={`${rule.tool} ${rule.chatId}`}>
                    <Icon name={icons[rule.action]} />
                    <div>
                      {rule.tool} <p className="field-hint">{terms}</p>
                    </div>
                    <IconButton
                      icon="trash"
                      label={`Revoke ${rule.tool}: ${terms}`}
                      title="Revoke"
                      onClick={(event) => onRevoke(event, rule)}
                    />
                  </li>
                );
              })}
          </ul>
        </div>
      ))}
    </div>
  );
}

function reachOf({ chatId, chatTitle }: RuleList['rules'][number], shownChat: string): string {
  if (!chatId) return 'this workspace';
  if (chatId === shownChat) return 'this chat';
  return chatTitle ? `another chat, “${chatTitle}”` : 'another chat';
}
