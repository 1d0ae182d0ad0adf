import type { ReactNode } from 'react';
import type { BrowserCardData } from '../../../shared/contract/browser';
import { Facts } from '../../components/facts';
import type { ToolCardProps } from '../../shell/slots';
import { ScreenshotView } from './screenshot-view';

export function BrowserCard({ chatId, card }: ToolCardProps): ReactNode {
  const { url, target, text, screenshot, isUnsandboxed } = card.data as BrowserCardData;
  if (screenshot) return <ScreenshotView chatId={chatId} url={url} screenshot={screenshot} />;
  const warning = isUnsandboxed ? 'Its own sandbox cannot run on this machine' : undefined;
  return <Facts facts={{ Page: url, Element: target, Input: text === '' ? '(empty)' : text, Browser: warning }} />;
}
