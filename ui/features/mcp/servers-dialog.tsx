import { useId, type ReactNode } from 'react';
import type { McpInventory } from '../../../shared/mcp';
import { Button } from '../../components/button';
import { Dialog } from '../../components/dialog';
import { StoredProblem } from '../../components/stored-problem';
import { Note } from '../../components/note';
import { useWork } from '../../components/use-work';
import { rpc } from '../../shell/rpc';
import type { DialogProps } from '../../shell/slots';
import './mcp.css';
import { ServerView } from './server-view';
import { useInventory } from './use-inventory';
import { summarize } from './wording';

const NOTHING_YET: McpInventory = { servers: [], problems: [] };

export function ServersDialog({ close }: DialogProps): ReactNode {
  const { inventory, failure } = useInventory();
  const work = useWork();
  const summaryId = useId();
  const { servers, problems, consentProblem } = inventory ?? NOTHING_YET;
  const problem = failure ?? work.problem;
  const startOver = () => work.start(() => rpc.request('mcp/reset', {}), 'Started over.');
  return (
    <Dialog title="MCP servers" className="mcp" close={close}>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- it scrolls */}
      <section className="dialog-content" aria-labelledby={summaryId} tabIndex={0} data-initial-focus>
        <p id={summaryId} className="mcp-aside" role="status">
          {inventory ? summarize(servers) : !failure && 'Looking for servers…'}
        </p>
        {problem && <Note kind="error">{problem}</Note>}
        {consentProblem && (
          <StoredProblem problem={consentProblem} startOver={startOver}>
            None of its servers is allowed for now.
          </StoredProblem>
        )}
        {problems.map((text) => (
          <Note key={text} kind="warning">
            {text}
          </Note>
        ))}
        {servers.map((server) => (
          <ServerView key={server.id} server={server} />
        ))}
        <div className="dialog-buttons mcp-footer">
          <Button secondary onClick={() => work.start(() => rpc.request('mcp/open', {}))}>
            Open setting
          </Button>
        </div>
      </section>
    </Dialog>
  );
}
