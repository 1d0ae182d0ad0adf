import { useEffect, useState, type ReactNode } from 'react';
import { IconButton } from '../components/icon-button';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';

const CONFIRMATION_MS = 1500;

interface CopyButtonProps {
  label: string;
  /** The text, or a way to fetch it. */
  text: string | (() => Promise<string>);
}

export function CopyButton({ label, text }: CopyButtonProps): ReactNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copy(): Promise<void> {
    await rpc.request('editor/copy', { text: typeof text === 'string' ? text : await text() });
    setCopied(true);
  }

  return <IconButton icon={isCopied ? 'check' : 'copy'} label={label} onClick={() => copy().catch(reportProblem)} />;
}
