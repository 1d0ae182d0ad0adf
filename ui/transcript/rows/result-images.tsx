import { createElement, type ReactNode } from 'react';
import type { Picture } from '../../../shared/attachments';
import type { ToolRow } from '../../../shared/rows';
import { features } from '../../features';
import { Boundary } from '../../shell/boundary';
import type { RowProps } from '../../shell/slots';

/** The images of any tool's result, shown as those of a message are. */
export function ResultImages({ chatId, row: { images, tool } }: RowProps<ToolRow>): ReactNode {
  const list = images && features.find(({ messageAttachments }) => messageAttachments)?.messageAttachments;
  if (!list) return null;
  const attachments = images.map((image, index): Picture => ({
    kind: 'image',
    uri: `attachment:${index}`,
    path: `Image ${index + 1} from ${tool}`,
    image,
  }));
  return (
    <div className="tool-footer tool-images">
      <Boundary name="An image">{createElement(list, { chatId, attachments })}</Boundary>
    </div>
  );
}
