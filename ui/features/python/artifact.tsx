import type { ReactNode } from 'react';
import { byteSize } from '../../../shared/amounts';
import type { ShownArtifact } from '../../../shared/python';
import { Icon } from '../../components/icon';
import { LinkButton } from '../../components/link-button';
import { Picture } from '../../components/picture';
import { RevealedText } from '../../components/revealed-text';
import { askToSave, useSaving } from './saving';

export function Artifact({
  chatId,
  row,
  artifact,
}: {
  chatId: string;
  row: number;
  artifact: ShownArtifact;
}): ReactNode {
  const { name, size, blob, image } = artifact;
  const line = (
    <SaveLine row={row} icon={image ? 'file-media' : 'file'} name={name} detail={byteSize(size)} blob={blob} />
  );
  if (!image) return line;
  return (
    <div className="python-part">
      <Picture chatId={chatId} blob={image.blob} size={image} label={`${name}, a picture made by Python`} />
      {line}
    </div>
  );
}

interface SaveLineProps {
  row: number;
  icon: string;
  name: string;
  detail: string;
  /** Without it there is nothing to save. */
  blob?: string;
}

export function SaveLine({ row, icon, name, detail, blob }: SaveLineProps): ReactNode {
  const savedTo = useSaving(({ file, savedTo }) => (file?.name === name && file.blob === blob ? savedTo : undefined));
  return (
    <div className="python-file">
      <Icon name={icon} />
      <span className="python-file-text">
        <RevealedText text={name} /> <span className="python-aside">{savedTo ? `Saved to ${savedTo}` : detail}</span>
      </span>
      {blob && (
        <LinkButton aria-label={`Save ${name}`} aria-haspopup="dialog" onClick={() => askToSave({ name, blob }, row)}>
          Save
        </LinkButton>
      )}
    </div>
  );
}
