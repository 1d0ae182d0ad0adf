import { useState, type ReactNode } from 'react';
import type { PermissionState, Rule, RuleList } from '../../../shared/contract/permissions';
import { messageOf } from '../../../shared/errors';
import type { RuleAction } from '../../../shared/permissions';
import { covers } from '../../../shared/tool-id';
import { Dialog } from '../../components/dialog';
import { StoredProblem } from '../../components/stored-problem';
import { Field, Select } from '../../components/fields';
import { LinkButton } from '../../components/link-button';
import { announce } from '../../components/live-region';
import { Note } from '../../components/note';
import { useChat } from '../../shell/chat-store';
import { openDialog } from '../../shell/dialogs';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './permissions.css';
import { actionLabels, SavedRules } from './saved-rules';
import { modeLabels, usePermissions } from './state';

type Attempt = (request: Promise<void>, news: string) => void;

export function PermissionDialog({ chatId, close }: DialogProps): ReactNode {
  const state = usePermissions('permissions/state');
  const list = usePermissions('permissions/rules');
  const [failure, setFailure] = useState<{ message?: string; count: number }>({ count: 0 });
  if (!state || !list) return null;

  const attempt: Attempt = (request, news) =>
    void request.then(
      () => {
        setFailure(({ count }) => ({ count }));
        announce(news);
      },
      (error: unknown) => setFailure(({ count }) => ({ message: messageOf(error), count: count + 1 })),
    );
  const revoke = ({ tool, source, chatId: id }: Rule) =>
    attempt(rpc.request('permissions/set-rule', { tool, source, chatId: id }), `Revoked the rule for ${tool}.`);

  return (
    <Dialog title="Tool permissions" className="permissions" close={close}>
      <div className="dialog-content">
        {failure.message && <Note kind="error">{failure.message}</Note>}
        {state.problem ? (
          <StoredProblem
            problem={state.problem}
            startOver={() => attempt(rpc.request('permissions/reset', {}), 'Started over.')}
          >
            Every tool call asks for now.
            {state.problem.kind === 'damaged' &&
              ' Starting over keeps a copy of the file, and begins in Ask first with no rules.'}
          </StoredProblem>
        ) : (
          <>
            {/* A dropdown keeps what was chosen in it, so after a refusal it is drawn anew from what is saved. */}
            <ModeField key={`mode ${failure.count}`} state={state} attempt={attempt} />
            <RuleFields list={list} failures={failure.count} attempt={attempt} />
            <SavedRules chatId={chatId} rules={list.rules} revoke={revoke} />
          </>
        )}
        {state.hasMachine ? (
          <p>
            <LinkButton onClick={() => openDialog('allowed-commands')}>Manage allowed commands</LinkButton>
          </p>
        ) : (
          <p className="field-hint">
            In a browser the agent cannot run commands, start servers, or open web pages. Those need the desktop or a
            remote.
          </p>
        )}
      </div>
    </Dialog>
  );
}

function ModeField({ state, attempt }: { state: PermissionState; attempt: Attempt }): ReactNode {
  const isUntrusted = useChat(({ environment }) => environment.toolsUnavailable === 'untrusted');
  if (isUntrusted) return <Note kind="info">An untrusted workspace is always Ask first, and offers no tools.</Note>;
  return (
    <Field label="Approval in this workspace">
      <Select
        label="Approval in this workspace"
        data-initial-focus
        value={state.savedMode ?? 'default'}
        options={[
          { value: 'default', label: `Your default (${modeLabels[state.defaultMode]})` },
          { value: 'ask', label: modeLabels.ask },
          { value: 'auto', label: modeLabels.auto },
        ]}
        onChange={(mode) =>
          attempt(rpc.request('permissions/set-mode', { mode: mode === 'default' ? undefined : mode }), 'Saved.')
        }
      />
    </Field>
  );
}

function RuleFields({ list, failures, attempt }: { list: RuleList; failures: number; attempt: Attempt }): ReactNode {
  const sources = [...new Set(list.tools.map(({ source = '' }) => source))];
  const [picked, setPicked] = useState<{ source?: string; tool?: string }>({});
  const source = sources.find((each) => each === picked.source) ?? sources[0];
  const tools = list.tools.filter((each) => (each.source ?? '') === source);
  const target = tools.find(({ tool }) => tool === picked.tool) ?? tools[0];
  if (!target) return null;
  const { isRead, ...id } = target;
  const action = list.rules.find((rule) => covers(rule, id) && !rule.chatId)?.action;
  return (
    <div className="permission-fields">
      {sources.length > 1 && (
        <div className="permission-source">
          {/* A narrow dropdown cuts an address short. */}
          <Field label="Source" hint={source && `An allowance holds only for ${source}.`}>
            <Select
              label="Source"
              options={sources.map((each, position) => ({ value: `${position}`, label: each || 'Built-in tools' }))}
              value={`${sources.indexOf(source ?? '')}`}
              onChange={(position) => setPicked({ source: sources[Number(position)] })}
            />
          </Field>
        </div>
      )}
      <Field label="Tool">
        <Select
          key={source}
          label="Tool"
          options={tools.map(({ tool }) => ({ value: tool, label: tool }))}
          value={target.tool}
          onChange={(tool) => setPicked({ source, tool })}
        />
      </Field>
      <Field label="Rule">
        <Select<RuleAction | 'default'>
          key={failures}
          label="Rule"
          value={action ?? 'default'}
          options={[
            { value: 'default', label: 'Default' },
            ...(['allow', 'ask', 'deny'] as const).map((value) => ({ value, label: actionLabels[value] })),
          ]}
          onChange={(chosen) =>
            attempt(
              rpc.request('permissions/set-rule', { ...id, action: chosen === 'default' ? undefined : chosen }),
              'Saved.',
            )
          }
        />
      </Field>
      <p className="field-hint">
        By default this tool {isRead ? 'runs without asking' : 'follows the approval mode'}.
        {!source &&
          ' Protected paths, likely secrets, reads outside the workspace and commands outside the sandbox ask even when allowed.'}
      </p>
    </div>
  );
}
