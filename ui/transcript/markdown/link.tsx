import { createContext, use, type MouseEvent, type ReactNode } from 'react';
import { Icon } from '../../components/icon';
import { openFile } from '../editor-actions';
import { fileReferenceOf, type FileReference } from './file-references';

const WEB_OR_MAIL = /^(?:https?:\/\/|mailto:)/i;

const InsideLink = createContext(false);

/** A link to the web, to mail or to a workspace file. With any other address it is only its text. */
export function Link({ href = '', children }: { href?: string; children?: ReactNode }): ReactNode {
  if (use(InsideLink)) return children;
  const content = <InsideLink value>{children}</InsideLink>;
  if (WEB_OR_MAIL.test(href)) {
    // The tooltip is always the real address, never a title that the model chose. The icon tells it from a file link.
    return (
      <a href={href} title={href} rel="noreferrer">
        {content}
        <Icon name="link-external" />
      </a>
    );
  }
  const file = fileReferenceOf(href);
  return file ? <FileLink file={file}>{content}</FileLink> : children;
}

function FileLink({ file, children }: { file: FileReference; children: ReactNode }): ReactNode {
  function open(event: MouseEvent): void {
    // VS Code would otherwise follow the address itself.
    event.preventDefault();
    event.stopPropagation();
    openFile(file);
  }
  return (
    <a href={`#${encodeURIComponent(file.path)}`} title={`Open ${file.path}`} onClick={open}>
      {children}
    </a>
  );
}

/** Loading an image would send its address, and whatever the model put in it, to a server. */
export function ImageLink({ src, alt }: { src?: unknown; alt?: string }): ReactNode {
  return (
    <Link href={typeof src === 'string' ? src : ''}>
      <Icon name="file-media" />
      {alt || 'Image'}
    </Link>
  );
}
