import type { ComponentType } from 'react';
import type { Row } from '../../../shared/rows';
import type { RowProps } from '../../shell/slots';
import { Branch, Checkpoint } from './dividers';
import { NoticeCard } from './notice-card';
import { Reply } from './reply';
import { ToolCard } from './tool-card';
import { UserMessage } from './user-message';
import './rows.css';

interface RowKind<Shown extends Row> {
  Body: ComponentType<RowProps<Shown>>;
  /** The article's accessible name. */
  label(row: Shown): string;
  /** Whether it gets a hidden heading of that name. Other rows show a title of their own. */
  isMessage?: boolean;
}

const rowKinds: { [Kind in Row['kind']]: RowKind<Extract<Row, { kind: Kind }>> } = {
  user: { Body: UserMessage, label: () => 'You', isMessage: true },
  reply: { Body: Reply, label: () => 'Outrigger', isMessage: true },
  tool: { Body: ToolCard, label: ({ title }) => `Tool: ${title}` },
  notice: { Body: NoticeCard, label: () => 'Notice' },
  branch: { Body: Branch, label: () => 'Branch' },
  checkpoint: { Body: Checkpoint, label: () => 'Checkpoint' },
};

export function kindOf(row: Row): RowKind<Row> {
  return rowKinds[row.kind] as RowKind<Row>;
}
