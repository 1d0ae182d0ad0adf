import { code } from '@streamdown/code';
import type { ReactNode } from 'react';
import { Streamdown } from 'streamdown';
import type { RendererProps } from './renderer';

const plugins = { code };

export function Renderer({ text, isStreaming }: RendererProps): ReactNode {
  return (
    <Streamdown plugins={plugins} isAnimating={isStreaming}>
      {text}
    </Streamdown>
  );
}
