import { useId, useRef, useState, type ReactNode, type RefObject } from 'react';
import { flushSync } from 'react-dom';
import { exactCount } from '../../../shared/amounts';
import type { RecordedChange } from '../../../shared/contract/changes';
import { Dialog } from '../../components/dialog';
import { LinkButton } from '../../components/link-button';
import { Note } from '../../components/note';
import type { DialogProps } from '../../shell/slots';
import { BackupPrompt } from './backup-prompt';
import { FileItem, RecordItem, UnrestorableItem } from './change-items';
import './changes.css';
import { useChangeList } from './use-change-list';
import { useWork } from '../../components/use-work';

const FIRST_PAGE = 20;
const LATER_PAGE = 100;

export function ChangesDialog({ chatId, close }: DialogProps): ReactNode {
  const [files, setFiles] = useState(FIRST_PAGE);
  const [records, setRecords] = useState(FIRST_PAGE);
  const [prompt, setPrompt] = useState<{ record?: RecordedChange }>();
  const { list, problem } = useChangeList(chatId, files, records);
  const work = useWork();
  const filesHeading = useRef<HTMLHeadingElement>(null);
  const recordsHeading = useRef<HTMLHeadingElement>(null);
  const shownProblem = work.problem ?? problem;

  return (
    <>
      <Dialog title="Changes" className="changes" close={close}>
        {shownProblem && <Note kind="error">{shownProblem}</Note>}
        <div className="dialog-content" aria-busy={!list && !problem}>
          {!list && !problem && <p className="change-remark">Loading…</p>}
          {list?.recordCount === 0 && <p className="change-remark">This chat has not changed any files.</p>}
          {list && list.recordCount > 0 && (
            <>
              <Section
                title="Files"
                count={list.fileCount}
                heading={filesHeading}
                whenEmpty={list.unrestorableCount > 0 ? 'There are none to restore.' : 'All are back as they were.'}
                showMore={() => setFiles(files + LATER_PAGE)}
              >
                {list.files.map((file) => (
                  <FileItem key={file.uri} {...{ chatId, file, work }} heir={filesHeading} />
                ))}
              </Section>
              {list.unrestorableCount > 0 && (
                <Section
                  title="Cannot be restored"
                  count={list.unrestorableCount}
                  showMore={() => setFiles(files + LATER_PAGE)}
                >
                  {list.unrestorable.map((item, position) => (
                    <UnrestorableItem key={position} {...item} />
                  ))}
                </Section>
              )}
              <Section
                title="Recorded changes"
                count={list.recordCount}
                heading={recordsHeading}
                showMore={() => setRecords(records + LATER_PAGE)}
              >
                {list.records.map((record) => (
                  <RecordItem
                    key={record.id}
                    {...{ record, work }}
                    heir={recordsHeading}
                    removeBackup={() => setPrompt({ record })}
                  />
                ))}
              </Section>
              <LinkButton
                aria-disabled={list.backupCount === 0 || undefined}
                onClick={() => list.backupCount > 0 && setPrompt({})}
              >
                Remove all backups
              </LinkButton>
            </>
          )}
        </div>
      </Dialog>
      {prompt && (
        <BackupPrompt chatId={chatId} record={prompt.record} close={() => flushSync(() => setPrompt(undefined))} />
      )}
    </>
  );
}

interface SectionProps {
  title: string;
  /** Of all its items, shown or not. */
  count: number;
  heading?: RefObject<HTMLHeadingElement | null>;
  whenEmpty?: string;
  showMore(): void;
  children: ReactNode[];
}

function Section({ title, count, heading, whenEmpty, showMore, children }: SectionProps): ReactNode {
  const id = useId();
  const list = useRef<HTMLUListElement>(null);

  function more(): void {
    // The button may go, and Tab should lead on to the new items.
    list.current?.querySelector<HTMLElement>('li:last-child > :last-child')?.focus();
    showMore();
  }

  return (
    <div className="change-section">
      <h3 ref={heading} tabIndex={-1}>
        <span id={id}>{title}</span> <span className="change-remark">{exactCount(count)}</span>
      </h3>
      {count === 0 && <p className="change-remark">{whenEmpty}</p>}
      {count > 0 && (
        <ul ref={list} aria-labelledby={id}>
          {children}
        </ul>
      )}
      {count > children.length && (
        <LinkButton onClick={more}>
          Show more {heading ? title.toLowerCase() : `that ${title.toLowerCase()}`}
        </LinkButton>
      )}
    </div>
  );
}
