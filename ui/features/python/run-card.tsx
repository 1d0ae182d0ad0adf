import type { ReactNode } from 'react';
import type { PythonRunCardData } from '../../../shared/python';
import { Facts } from '../../components/facts';
import { Note } from '../../components/note';
import { Output } from '../../components/output';
import type { ApprovalProps, ToolCardProps } from '../../shell/slots';
import { Approval } from '../../transcript/rows/approval';
import { Artifact, SaveLine } from './artifact';
import { Code, useShowsAllCode } from './code';
import { Part } from './part';
import './python.css';
import { Records } from './records';
import { useWholeText } from '../../components/use-whole-text';

const WAITS: Record<NonNullable<PythonRunCardData['waitsFor']>, string> = {
  turn: 'Waiting for another Python run to end…',
  start: 'Starting Python…',
};

export function RunCard({ chatId, index, row: { state }, card, isOpen }: ToolCardProps): ReactNode {
  const data = card.data as PythonRunCardData;
  const { waitsFor, output, value, error, tables = [], emittedBlob, artifacts = [] } = data;
  const isWhole = isOpen || state === 'waiting';
  return (
    <div className="python">
      {(isWhole || state === 'running') && <Code chatId={chatId} index={index} data={data} />}
      {isWhole && <Conditions data={data} />}
      {state === 'running' && waitsFor && <Note kind="info">{WAITS[waitsFor]}</Note>}
      {output && (isOpen || state !== 'completed') && (
        <Printed chatId={chatId} end={output} blob={isOpen ? data.outputBlob : undefined} />
      )}
      {isOpen && value !== undefined && (
        <Part name="Value">
          <Output label="Value" text={value} />
        </Part>
      )}
      {error && (
        <Part name="Error">
          <Output label="Error" text={error.trimEnd()} followsEnd />
        </Part>
      )}
      {tables.map((table, position) => (
        <Records key={position} table={table} />
      ))}
      {emittedBlob && <SaveLine row={index} icon="json" name="records.json" detail="all records" blob={emittedBlob} />}
      {artifacts.map((artifact) => (
        <Artifact key={artifact.id} chatId={chatId} row={index} artifact={artifact} />
      ))}
    </div>
  );
}

/** The usual controls, which allow nothing until all of the code is on the card. */
export function RunApproval(props: ApprovalProps): ReactNode {
  const showsAllCode = useShowsAllCode(props.index, props.row.card!.data as PythonRunCardData);
  return <Approval {...props} canAllow={props.canAllow && showsAllCode} />;
}

function Conditions({ data: { path, inputs, timeoutSeconds } }: { data: PythonRunCardData }): ReactNode {
  return (
    <Facts
      facts={{
        File: path,
        'Staged files': inputs.length > 0 ? inputs.join(', ') : 'None',
        'Time limit': `${timeoutSeconds} s`,
      }}
    />
  );
}

function Printed({ chatId, end, blob }: { chatId: string; end: string; blob?: string }): ReactNode {
  const { text = end, problem } = useWholeText(chatId, blob);
  return (
    <Part name="Output">
      <Output label="Output" text={text} followsEnd />
      {problem && <Note kind="error">This is only the end of the output. {problem}</Note>}
    </Part>
  );
}
