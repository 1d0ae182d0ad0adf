import typescript from '@shikijs/langs/typescript';
import darkPlus from '@shikijs/themes/dark-plus';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { createHighlighterCoreSync } from 'shiki/core';
import { createJavaScriptRegexEngine } from 'shiki/engine/javascript';
import type { RendererProps } from './renderer';

const engine = createJavaScriptRegexEngine();
const shiki = createHighlighterCoreSync({ engine, langs: [typescript], themes: [darkPlus] });

/** A finished block is not highlighted again. */
const Highlighted = memo(function Highlighted({ code }: { code: string }) {
  return shiki.codeToTokensBase(code, { lang: 'ts', theme: 'dark-plus' }).map((tokens, line) => (
    <div key={line}>
      {tokens.map(({ content, color, offset }) => (
        <span key={offset} style={{ color }}>
          {content}
        </span>
      ))}
    </div>
  ));
});

const components: Components = {
  code: ({ className, children }) => <code>{className ? <Highlighted code={String(children)} /> : children}</code>,
};

export function Renderer({ text }: RendererProps): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {text}
    </ReactMarkdown>
  );
}
