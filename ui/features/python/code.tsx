import { useEffect, type CSSProperties, type ReactNode } from 'react';
import { create } from 'zustand';
import { counted } from '../../../shared/amounts';
import type { PythonRunCardData } from '../../../shared/python';
import { Note } from '../../components/note';
import { CodeLines } from '../../transcript/markdown/code-lines';
import { Part } from './part';
import { useWholeText } from '../../components/use-whole-text';

/** By row, whether a card that carries only the start of its code is showing all of it. */
const useWholeRows = create<Record<number, boolean>>(() => ({}));

export function useShowsAllCode(index: number, { codeBlob }: PythonRunCardData): boolean {
  return useWholeRows((rows) => !codeBlob || rows[index] === true);
}

export function Code({ chatId, index, data }: { chatId: string; index: number; data: PythonRunCardData }): ReactNode {
  const { text, problem } = useWholeText(chatId, data.codeBlob);
  const isLoaded = text !== undefined;
  useEffect(() => {
    if (!isLoaded) return undefined;
    useWholeRows.setState({ [index]: true });
    return () => useWholeRows.setState({ [index]: false });
  }, [index, isLoaded]);

  // Python also ends a line at a lone carriage return, so what follows one is not part of a comment.
  const code = (text ?? data.code).replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const lineCount = code.split('\n').length;
  const length = data.codeBlob && !isLoaded ? 'only its start' : counted(lineCount, 'line');
  const gutter = { '--digits': String(lineCount).length } as CSSProperties;
  return (
    <Part name={`Code, ${length}`}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls, so keys must reach it. */}
      <pre className="python-code" style={gutter} role="group" aria-label="Python code" tabIndex={0}>
        <CodeLines code={code} language="python" />
      </pre>
      {problem && <Note kind="error">The rest of the code could not be read. {problem}</Note>}
    </Part>
  );
}
