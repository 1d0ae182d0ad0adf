import { memo, type NamedExoticComponent } from 'react';
import { IconButton } from '../../components/icon-button';
import { CopyButton } from '../copy-button';
import { insertText } from '../editor-actions';
import { ApplyButton } from './apply-button';
import { CodeLines } from './code-lines';
import { pathInFence } from './fence-path';

interface CodeBlockProps {
  code: string;
  /** As the fence names it. */
  language: string;
  /** What follows the language on the fence's line. */
  meta?: string;
}

export const CodeBlock: NamedExoticComponent<CodeBlockProps> = memo(function CodeBlock({ code, language, meta = '' }) {
  const path = pathInFence(language, meta);
  return (
    <div className="code-block">
      <div className="code-header">
        <span className="code-language">{path ?? language}</span>
        <ApplyButton code={code} path={path} />
        <CopyButton label="Copy" text={code} />
        <IconButton icon="insert" label="Insert" onClick={() => insertText(code)} />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <pre role="group" aria-label={`${language} code`.trim()} tabIndex={0}>
        <CodeLines code={code} language={language} />
      </pre>
    </div>
  );
});
