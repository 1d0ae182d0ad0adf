import type { Attachment, Match } from '../../../shared/attachments';
import { labelOf } from '../../components/attachment-label';

const ICONS = {
  file: 'file',
  folder: 'folder',
  image: 'file-media',
  upload: 'file-text',
  resource: 'plug',
  terminal: 'terminal',
  diagnostics: 'warning',
  git: 'git-branch',
};

export function symbolOf(attachment: Attachment | Match): string | undefined {
  return attachment.kind === 'file' ? attachment.symbol : undefined;
}

export function nameOf(attachment: Attachment | Match): string {
  const { name, range } = labelOf(attachment);
  return symbolOf(attachment) ?? name + range;
}

/** The whole path, with its lines. */
export function placeOf(attachment: Attachment | Match): string {
  return attachment.path + labelOf(attachment).range;
}

export function iconOf(attachment: Attachment | Match): string {
  return symbolOf(attachment) ? 'symbol-method' : attachment.lines ? 'selection' : ICONS[attachment.kind];
}
