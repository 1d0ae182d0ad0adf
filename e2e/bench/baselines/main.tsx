import { memo, useEffect, useState, type ComponentType } from 'react';
import { createRoot } from 'react-dom/client';
import { history } from '../workload/workload';
import type { RendererProps } from './renderer';
import './styles.css';

const renderers: Record<string, () => Promise<{ Renderer: ComponentType<RendererProps> }>> = {
  streamdown: () => import('./streamdown'),
  'react-markdown': () => import('./react-markdown'),
};

const Message = memo((await renderers[location.hash.slice(1)]!()).Renderer);
/** An earlier reply with code, so that the grammar is loaded before the stream starts, as it is in the product. */
const earlier = [...history(4)].at(-1)!.text;

function Chat() {
  const [reply, setReply] = useState<RendererProps>({ text: '', isStreaming: true });
  useEffect(() => {
    const receive = ({ data }: MessageEvent<RendererProps>) =>
      setReply(({ text }) => ({ ...data, text: text + data.text }));
    addEventListener('message', receive);
    return () => removeEventListener('message', receive);
  }, []);
  return (
    <>
      <Message text={earlier} isStreaming={false} />
      <Message {...reply} />
    </>
  );
}

// No composer comes to replace the page's first message box.
document.getElementById('composer')!.replaceChildren();
const container = document.getElementById('transcript')!;
new ResizeObserver(() => scrollTo(0, container.scrollHeight)).observe(container);
createRoot(container).render(<Chat />);
