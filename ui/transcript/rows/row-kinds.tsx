import type { ComponentType, ReactNode } from 'react';
import type { Row } from '../../../shared/rows';
import type { RowProps } from '../../shell/slots';
import { NoticeCard } from './notice-card';
import { Reply } from './reply';
import { ToolCard } from './tool-card';
import { UserMessage } from './user-message';
import './rows.css';

interface RowKind<Shown extends Row> {
  Body: ComponentType<RowProps<Shown>>;
  /** The article's accessible name. */
  label(row: Shown): string;
}

const rowKinds: { [Kind in Row['kind']]: RowKind<Extract<Row, { kind: Kind }>> } = {
  user: { Body: UserMessage, label: () => 'You' },
  reply: { Body: Reply, label: () => 'Outrigger' },
  tool: { Body: ToolCard, label: ({ title }) => `Tool: ${title}` },
  notice: { Body: NoticeCard, label: () => 'Notice' },
  branch: { Body: Branch, label: () => 'Branch' },
  checkpoint: { Body: Checkpoint, label: () => 'Checkpoint' },
};

export function kindOf(row: Row): RowKind<Row> {
  return rowKinds[row.kind] as RowKind<Row>;
}

function Branch(): ReactNode {
  return <p className="checkpoint">The chat went back to an earlier message</p>;
}

function Checkpoint(): ReactNode {
  return <p className="checkpoint">Earlier messages were summarized for the model</p>;
}
