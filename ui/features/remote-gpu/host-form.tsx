import { useState, type ReactNode } from 'react';
import type { HostProfile, RemoteHost } from '../../../shared/contract/remote';
import { Button } from '../../components/button';
import { Confirmation } from '../../components/confirmation';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import { Field, Select, TextField } from '../../components/fields';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import { useSpareFocus } from './use-spare-focus';

type TextName = Exclude<keyof HostProfile, 'auth'>;
type Draft = Record<TextName, string> & Pick<HostProfile, 'auth'>;

const signIns: { value: HostProfile['auth']; label: string; hint: string }[] = [
  { value: 'agent', label: 'SSH agent', hint: 'Uses the keys that ssh-add has loaded.' },
  { value: 'key', label: 'Key file', hint: 'If it has a passphrase, VS Code asks for it when you connect.' },
  { value: 'password', label: 'Password', hint: 'VS Code asks for it when you connect.' },
];

/** Adds a host, or edits `host`. */
export function HostForm({ host, close }: { host?: RemoteHost; close(): void }): ReactNode {
  const [replaces] = useState(host?.profile.id);
  const [draft, setDraft] = useState(() => draftOf(host?.profile));
  const [isForgetting, setForgetting] = useState(false);
  const work = useWork();
  const footer = useSpareFocus();
  const save = () => work.start(() => rpc.request('remote/save', { entry: entryOf(draft), replaces }).then(close));

  function change(changes: Partial<Draft>): void {
    setDraft((last) => ({ ...last, ...changes }));
    if (work.problem) work.dismiss();
  }

  const text = (name: TextName, label: string, placeholder: string, hint?: string) => (
    <Field label={label} hint={hint}>
      <TextField
        label={label}
        placeholder={placeholder}
        value={draft[name]}
        takesFocus={name === 'host'}
        onChange={(value) => change({ [name]: value })}
        onEnter={save}
      />
    </Field>
  );

  return (
    <>
      <Dialog title={replaces ? `Edit ${replaces}` : 'Add host'} close={close}>
        <div className="dialog-content remote-fields">
          {text('host', 'Host', 'gpu.example.com')}
          {text('port', 'SSH port', '22')}
          {text('username', 'User', '')}
          <Field label="Sign in with" hint={signIns.find(({ value }) => value === draft.auth)?.hint}>
            <Select label="Sign in with" options={signIns} value={draft.auth} onChange={(auth) => change({ auth })} />
          </Field>
          {draft.auth === 'key' && text('keyFile', 'Key file', '~/.ssh/id_ed25519')}
          {text('ollamaPort', 'Ollama port', '11434', 'Where Ollama listens on that machine.')}
          {text('id', 'Name', 'Optional', 'Shown in the model picker.')}
          {host?.hostKey && (
            <Field label="Host key">
              <code className="remote-host-key">{host.hostKey}</code>
              <Button secondary onClick={() => setForgetting(true)}>
                Forget host key…
              </Button>
            </Field>
          )}
        </div>
        <div className="dialog-footer">
          {host && host.state !== 'disconnected' && <Note kind="info">Saving a change disconnects this host.</Note>}
          {work.problem && <Note kind="error">{work.problem}</Note>}
          <DialogButtons ref={footer} verb="Save" disabled={work.isPending} act={save} close={close} />
        </div>
      </Dialog>
      {isForgetting && replaces && (
        <Confirmation
          title="Forget the host key?"
          verb="Forget"
          news="Forgot the host key."
          act={() => rpc.request('remote/forget-key', { id: replaces }).then(() => setForgetting(false))}
          close={() => setForgetting(false)}
        >
          Do this only if you know that the machine’s key was replaced. Its connections end, its stored passwords are
          deleted, and you are asked to confirm its key when you next connect.
        </Confirmation>
      )}
    </>
  );
}

function draftOf(profile: Partial<HostProfile> = {}): Draft {
  const { id = '', host = '', username = '', keyFile = '', auth = 'agent', port = '', ollamaPort = '' } = profile;
  return { id, host, username, keyFile, auth, port: String(port), ollamaPort: String(ollamaPort) };
}

function entryOf(draft: Draft): object {
  const { id, host, port, ollamaPort } = draft;
  return { ...draft, id: id.trim() || host, port: portOf(port), ollamaPort: portOf(ollamaPort) };
}

/** Other text goes as it is, for the host to refuse. */
function portOf(text: string): number | string | undefined {
  return /^\s*\d+\s*$/.test(text) ? Number(text) : text.trim() || undefined;
}
