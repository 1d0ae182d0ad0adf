import { useEffect, useState, type ReactNode } from 'react';
import { IconButton } from '../components/icon-button';
import { reportProblem } from '../shell/problems';
import { rpc } from '../shell/rpc';

const CONFIRMATION_MS = 1500;

export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  const copy = () => void rpc.request('editor/copy', { text }).then(() => setCopied(true), reportProblem);
  return <IconButton icon={isCopied ? 'check' : 'copy'} label={label} onClick={copy} />;
}
