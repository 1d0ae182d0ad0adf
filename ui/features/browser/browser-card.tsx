import type { ReactNode } from 'react';
import type { BrowserCardData } from '../../../shared/contract/browser';
import { RevealedText } from '../../components/revealed-text';
import type { ToolCardProps } from '../../shell/slots';
import './browser-card.css';
import { ScreenshotView } from './screenshot-view';

export function BrowserCard({ chatId, card }: ToolCardProps): ReactNode {
  const { url, target, text, screenshot, isUnsandboxed } = card.data as BrowserCardData;
  if (screenshot) return <ScreenshotView chatId={chatId} url={url} screenshot={screenshot} />;
  return (
    <dl className="browser-facts">
      <Fact name="Page" text={url} />
      {target && <Fact name="Element" text={target} />}
      {text !== undefined && <Fact name="Input" text={text || '(empty)'} />}
      {isUnsandboxed && <Fact name="Browser" text="Its own sandbox cannot run on this machine" />}
    </dl>
  );
}

function Fact({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>
        <RevealedText text={text} />
      </dd>
    </>
  );
}
