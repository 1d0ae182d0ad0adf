import { act, render, screen } from '@testing-library/react';
import { vi } from 'vitest';
import type { Activity } from '../../../shared/chats';
import type { Row, RowRange } from '../../../shared/rows';
import { useChat } from '../../shell/chat-store';
import { Transcript } from '../transcript';
import { chatId, serveChat } from './chat';

/** jsdom lays nothing out, so this gives it a 500 px view of 100 px rows. */
function pretendLayout() {
  vi.spyOn(Element.prototype, 'clientHeight', 'get').mockReturnValue(500);
  vi.spyOn(HTMLElement.prototype, 'offsetHeight', 'get').mockReturnValue(100);
  vi.spyOn(Element.prototype, 'scrollHeight', 'get').mockImplementation(function (this: Element) {
    return Math.max(500, Number.parseFloat(this.querySelector<HTMLElement>('.feed')?.style.height || '0'));
  });
  const tops = new WeakMap<Element, number>();
  vi.spyOn(Element.prototype, 'scrollTop', 'get').mockImplementation(function (this: Element) {
    return tops.get(this) ?? 0;
  });
  vi.spyOn(Element.prototype, 'scrollTop', 'set').mockImplementation(function (this: Element, top: number) {
    tops.set(this, Math.max(0, Math.min(top, this.scrollHeight - 500)));
    setTimeout(() => act(() => void this.dispatchEvent(new Event('scroll'))));
  });
}

export function setActivity(activity: Activity, replaced: RowRange[] = []) {
  act(() =>
    useChat.setState({
      chat: { id: chatId, title: '', selection: { model: 'test' }, activity, replaced, queue: [] },
    }),
  );
}

export async function showChat(rows: Row[]) {
  pretendLayout();
  const chat = serveChat(rows);
  useChat.setState({ outgoing: undefined });
  setActivity({ kind: 'idle' });
  render(<Transcript />);
  if (rows.length > 0) await screen.findAllByRole('article');
  return chat;
}

export function scrollTo(top: number) {
  screen.getByRole('region', { name: 'Transcript' }).scrollTop = top;
}
