import type { Attachment } from '../../../shared/attachments';
import { labelOf } from '../../components/attachment-label';

const ICONS = {
  file: 'file',
  folder: 'folder',
  image: 'file-media',
  upload: 'file-text',
  terminal: 'terminal',
  diagnostics: 'warning',
  git: 'git-branch',
};

function symbolOf(attachment: Attachment): string | undefined {
  return attachment.kind === 'file' ? attachment.symbol : undefined;
}

export function nameOf(attachment: Attachment): string {
  const { name, range } = labelOf(attachment);
  return symbolOf(attachment) ?? name + range;
}

/** The whole path, with its lines. */
export function placeOf(attachment: Attachment): string {
  return attachment.path + labelOf(attachment).range;
}

export function iconOf(attachment: Attachment): string {
  return symbolOf(attachment) ? 'symbol-method' : attachment.lines ? 'selection' : ICONS[attachment.kind];
}
