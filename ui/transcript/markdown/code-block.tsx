import { memo, type NamedExoticComponent } from 'react';
import { IconButton } from '../../components/icon-button';
import { CopyButton } from '../copy-button';
import { insertText } from '../editor-actions';
import { CodeLines } from './code-lines';

interface CodeBlockProps {
  code: string;
  /** As the fence names it. */
  language: string;
}

export const CodeBlock: NamedExoticComponent<CodeBlockProps> = memo(function CodeBlock({ code, language }) {
  return (
    <div className="code-block">
      <div className="code-header">
        <span className="code-language">{language}</span>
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
