import { useEffect, useState, type ReactNode } from 'react';
import { changeOfIdentity, INSTALL_WARNING, type Bundle, type BundleSource } from '../../../../shared/bundles';
import type { BundlePreview } from '../../../../shared/contract/bundles';
import { Dialog } from '../../../components/dialog';
import { DialogButtons } from '../../../components/dialog-buttons';
import { Field, TextField } from '../../../components/fields';
import { announce } from '../../../components/live-region';
import { Note } from '../../../components/note';
import { useWork } from '../../../components/use-work';
import { reportProblem } from '../../../shell/problems';
import { rpc } from '../../../shell/rpc';
import { ReviewDialog } from './review-dialog';

const DOWNLOADING = 'Downloading and checking…';

interface SourceFormProps {
  /** Absent for a new bundle. */
  updates?: Bundle;
  finish(news: string): Promise<void>;
  close(): void;
}

/** Asks where a bundle is, and then for approval of what was found there. */
export function SourceForm({ updates, finish, close }: SourceFormProps): ReactNode {
  const [draft, setDraft] = useState<BundleSource>({ repository: '', subpath: '', ...updates?.source, commit: '' });
  const [preview, setPreview] = useState<BundlePreview>();
  const work = useWork();

  useEffect(() => () => void rpc.request('bundles/cancel', {}).catch(reportProblem), []);

  const download = () =>
    work.start(async () => {
      announce(DOWNLOADING);
      setPreview(await rpc.request('bundles/preview', { ...draft, updates: updates?.name }));
    });

  async function install({ planId, bundle, replaced }: BundlePreview): Promise<void> {
    await rpc.request('bundles/install', { planId, replaces: replaced });
    await finish(`${replaced ? 'Updated' : 'Installed'} ${bundle.name}.`);
  }

  const field = (name: keyof BundleSource, label: string, placeholder: string, hint: string) => (
    <Field label={label} hint={hint}>
      <TextField
        label={label}
        placeholder={placeholder}
        value={draft[name]}
        takesFocus={name === (updates ? 'commit' : 'repository')}
        onChange={(value) => {
          setDraft((last) => ({ ...last, [name]: value }));
          if (work.problem) work.dismiss();
        }}
        onEnter={download}
      />
    </Field>
  );

  return (
    <>
      <Dialog title={updates ? `Update ${updates.name}` : 'Install from GitHub'} close={close}>
        <div className="dialog-content bundles">
          {field('repository', 'Repository', 'owner/name', 'Or paste the address of a folder at a commit.')}
          {field('commit', 'Commit', 'Full SHA', 'All 40 characters. A branch or a tag could move.')}
          {field('subpath', 'Folder', '.', 'Where the skill, the collection or the plugin is.')}
        </div>
        <div className="dialog-footer">
          {work.isPending && <Note kind="info">{DOWNLOADING}</Note>}
          {work.problem && <Note kind="error">{work.problem}</Note>}
          <DialogButtons verb="Preview" disabled={work.isPending} act={download} close={close} />
        </div>
      </Dialog>
      {preview && (
        <ReviewDialog
          verb={preview.replaced ? 'Update' : 'Install'}
          bundle={preview.bundle}
          replaced={preview.replaced}
          warning={warningFor(preview)}
          act={() => install(preview)}
          close={() => setPreview(undefined)}
        />
      )}
    </>
  );
}

function warningFor({ bundle, replaced }: BundlePreview): string {
  return [replaced && changeOfIdentity(replaced, bundle), INSTALL_WARNING].filter(Boolean).join(' ');
}
