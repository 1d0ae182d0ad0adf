import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import type { CommandCardData } from '../../../shared/commands';
import type { CommandRule } from '../../../shared/contract/terminal';
import { Button } from '../../components/button';
import '../../components/fields.css';
import { pressedKey } from '../../components/keys';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import { useDecision } from '../../components/use-decision';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';
import type { ApprovalProps } from '../../shell/slots';
import '../../transcript/rows/approval.css';
import './command.css';
import { useDraft } from './drafts';
import { RuleChoices } from './rule-choices';

export function CommandApproval({ chatId, index, row, canAllow }: ApprovalProps): ReactNode {
  const data = row.card?.data as CommandCardData;
  const call = { chatId, row: index };
  const { group, isSent, send } = useDecision(chatId, index);
  const [{ command: edited, reason = '' }, setDraft] = useDraft(chatId, index);
  const [showsRules, setShowsRules] = useState(false);
  const editor = useRef<HTMLTextAreaElement>(null);
  const editLink = useRef<HTMLButtonElement>(null);
  const isEditing = edited !== undefined;
  const cannotAllow = isSent || !canAllow || edited?.trim() === '';
  const offersRules = data.rulePrefixes !== undefined && !row.byUser && !isEditing;

  const deny = () => send({ allowed: false, reason: reason.trim() || undefined });
  const allow = () =>
    send({ allowed: true }, isEditing ? () => rpc.request('terminal/edit', { ...call, command: edited }) : undefined);
  const allowAlways = (match: CommandRule['match']) =>
    send({ allowed: true }, () => rpc.request('terminal/allow', { ...call, match }));

  function toggleEditing(): void {
    flushSync(() => setDraft({ command: isEditing ? undefined : data.command }));
    (isEditing ? editLink : editor).current?.focus();
  }

  function onEditorKey(event: KeyboardEvent): void {
    if (pressedKey(event) !== 'Escape') return;
    event.stopPropagation();
    toggleEditing();
  }

  return (
    <div {...group} className="approval" role="group" aria-label="Approval">
      {isEditing && (
        <textarea
          ref={editor}
          className="text-input command-editor"
          aria-label="Command"
          spellCheck={false}
          value={edited}
          onChange={(event) => setDraft({ command: event.target.value })}
          onKeyDown={onEditorKey}
        />
      )}
      {row.caution && <Note kind="warning">{row.caution}</Note>}
      <div className="button-row">
        <Button disabled={cannotAllow} onClick={allow}>
          Allow once
        </Button>
        <Button secondary disabled={isSent} onClick={deny}>
          Deny
        </Button>
        <input
          type="text"
          className="text-input"
          aria-label="Reason for denying"
          placeholder="Why deny? (optional)"
          value={reason}
          onChange={(event) => setDraft({ reason: event.target.value })}
          onKeyDown={(event) => pressedKey(event) === 'Enter' && reason.trim() && deny()}
        />
      </div>
      <div className="approval-links">
        <LinkButton ref={editLink} onClick={toggleEditing}>
          {isEditing ? 'Discard edit' : 'Edit command'}
        </LinkButton>
        {offersRules && (
          <LinkButton aria-expanded={showsRules} onClick={() => setShowsRules(!showsRules)}>
            Always allow in this folder
          </LinkButton>
        )}
        <LinkButton onClick={() => rpc.request('permissions/review', call).catch(reportProblem)}>
          Review full context
        </LinkButton>
      </div>
      {offersRules && showsRules && <RuleChoices data={data} disabled={cannotAllow} choose={allowAlways} />}
    </div>
  );
}
