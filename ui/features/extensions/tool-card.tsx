import type { ReactNode } from 'react';
import type { ExtensionToolCardData } from '../../../shared/contract/extensions';
import { Facts } from '../../components/facts';
import { Note } from '../../components/note';
import { RevealedText } from '../../components/revealed-text';
import type { ToolCardProps } from '../../shell/slots';
import './extensions.css';

/** The provider stands apart from the fields, whose names a model chooses. */
export function ToolCard({ card, isOpen }: ToolCardProps): ReactNode {
  const { provider, fields, isShortened } = card.data as ExtensionToolCardData;
  return (
    <div className="extension-tool">
      <p className="extension-aside">
        <RevealedText text={provider ? `From ${provider}` : 'Of unknown origin. You allowed it by its name.'} />
      </p>
      {!isOpen && fields.length > 0 && <Facts facts={Object.fromEntries(fields)} />}
      {!isOpen && isShortened && <Note kind="warning">The input is shortened here. The details have all of it.</Note>}
    </div>
  );
}
