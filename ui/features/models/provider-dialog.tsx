import { useEffect, type MouseEvent, type ReactNode } from 'react';
import type { ConnectionTest } from '../../../shared/contract/models';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { DialogButtons } from '../../components/dialog-buttons';
import { Checkbox, Field, Select, TextField } from '../../components/fields';
import { Note } from '../../components/note';
import type { DialogProps } from '../../shell/slots';
import { useCatalog } from './catalog';
import { HeaderRows } from './header-rows';
import { ModelField } from './model-field';
import { presets, protocols, type PresetName } from './presets';
import './provider-dialog.css';
import {
  askForKey,
  cancelSignIn,
  changeServer,
  choosePreset,
  saveProvider,
  signIn,
  testConnection,
  useProviderForm,
} from './provider-form';

const presetOptions = (Object.keys(presets) as PresetName[]).map((name) => ({ value: name, label: name }));

export function ProviderDialog({ chatId, close }: DialogProps): ReactNode {
  const form = useProviderForm();
  const firstRun = useCatalog()?.firstRun;
  const save = () => void saveProvider(chatId, close);

  // Stored, not derived: setting a key ends the first run while the form is still open.
  useEffect(() => {
    if (firstRun) useProviderForm.setState(({ makeDefault = true }) => ({ makeDefault }));
  }, [firstRun]);

  return (
    <Dialog title="Add provider" close={close}>
      <div className="dialog-content provider-fields">
        <ServerFields />
        <HeaderRows rows={form.headers} />
        <ConnectionActions />
        <Field label="Model" hint={presets[form.preset].modelHint}>
          <ModelField
            value={form.model}
            found={form.test?.models ?? []}
            onChange={(model) => useProviderForm.setState({ model, error: undefined })}
            onEnter={save}
          />
        </Field>
        <Field label="Name" hint="Shown in the model picker.">
          <TextField
            label="Name"
            placeholder="Optional"
            value={form.label}
            onChange={(label) => useProviderForm.setState({ label })}
            onEnter={save}
          />
        </Field>
        <Checkbox
          label="Use for new chats"
          value={form.makeDefault ?? false}
          onChange={(checked) => useProviderForm.setState({ makeDefault: checked })}
        />
      </div>
      <div className="dialog-footer">
        {form.error && <Note kind="error">{form.error}</Note>}
        <DialogButtons verb="Save" disabled={form.pending === 'save'} act={save} close={close} />
      </div>
    </Dialog>
  );
}

function ServerFields(): ReactNode {
  const { preset, provider, baseUrl } = useProviderForm();
  return (
    <>
      <Field label="Provider">
        <Select label="Provider" options={presetOptions} value={preset} onChange={choosePreset} data-initial-focus />
      </Field>
      {preset === 'Custom' && (
        <Field label="Protocol">
          <Select
            label="Protocol"
            options={protocols}
            value={provider}
            onChange={(kind) => changeServer({ provider: kind })}
          />
        </Field>
      )}
      <Field label="Address" hint={presets[preset].addressHint}>
        <TextField
          label="Address"
          placeholder={provider === 'openai-compatible' ? 'https://example.com/v1' : 'https://example.com'}
          value={baseUrl}
          onChange={(address) => changeServer({ baseUrl: address })}
        />
      </Field>
    </>
  );
}

function ConnectionActions(): ReactNode {
  const { preset, keyStored, test, pending } = useProviderForm();
  const isSigningIn = pending === 'sign-in';
  return (
    <div>
      <div className="button-row">
        {presets[preset].maySignIn && (
          <Button secondary onClick={isSigningIn ? cancelSignIn : signIn}>
            {isSigningIn ? 'Cancel sign-in' : 'Sign in…'}
          </Button>
        )}
        <Button secondary disabled={pending === 'key'} onClick={askAndComeBack}>
          Set key…
        </Button>
        <Button secondary disabled={pending === 'test'} onClick={testConnection}>
          Test connection
        </Button>
      </div>
      <div className="provider-results" role="status">
        {pending === 'key' && <Note kind="info">Enter the key in the box at the top of the window.</Note>}
        {isSigningIn && <Note kind="info">Finish the sign-in in your browser.</Note>}
        {keyStored && <Note kind="pass">Saved in the editor’s secret storage.</Note>}
        {pending === 'test' ? <Note kind="info">Testing…</Note> : test && <TestResult {...test} />}
      </div>
    </div>
  );
}

/** The editor's input box does not give the focus back to a webview when it closes. */
async function askAndComeBack(event: MouseEvent): Promise<void> {
  const button = event.currentTarget as HTMLElement;
  await askForKey();
  button.focus();
}

function TestResult({ url, models, problem }: ConnectionTest): ReactNode {
  const count = models.length === 1 ? '1 model' : `${models.length || 'no'} models`;
  return (
    <Note kind={problem ? 'warning' : 'pass'}>
      {problem ?? `Connected. Found ${count}.`}
      <p className="field-hint">
        Chats go to <span className="provider-url">{url}</span>
      </p>
    </Note>
  );
}
