import type { BrowserCardData } from '../../../shared/contract/browser';
import { oneLine } from '../../core/text';
import type { PreparedCall, Tool, ToolContext } from '../../core/tool';
import { planAction } from './actions';
import { browserInput, required, type BrowserInput } from './input';
import { parseLoopbackUrl, portOf } from './loopback';
import { runAction } from './run-action.node';
import type { Sessions } from './sessions.node';
import { describeTarget } from './targets';

const NO_PAGE = 'No page is open: the browser closes after Stop and when idle. Render a URL first.';

export function browserTool(sessions: Sessions): Tool<BrowserInput> {
  return {
    name: 'browser/action',
    specialty: 'browser',
    description:
      'Check a localhost page in a real browser: click, type, screenshot. First render a url. Each action returns an accessibility snapshot with refs, and new errors.',
    schema: browserInput,
    effect: 'execute',
    prepare: (input, context) => (input.action === 'render' ? prepareRender : prepareOnPage)(sessions, input, context),
  };
}

async function prepareRender(sessions: Sessions, input: BrowserInput, context: ToolContext): Promise<PreparedCall> {
  const { chatId } = context;
  const action = planAction(input);
  const url = parseLoopbackUrl(required(input, 'url'));
  const port = portOf(url);
  // Nobody is asked to approve what cannot run.
  await sessions.findProgram();
  const asksForPort = !sessions.allows(chatId, port);
  if (asksForPort) {
    context.caution(
      `The agent did not start the server on port ${port}. If you allow this, every page in this chat’s browser can send it requests.`,
    );
  }
  const card: BrowserCardData = { url: url.href };
  return {
    title: oneLine(action.title, 200),
    card: { kind: 'browser', data: card },
    onlyReads: true,
    run({ signal, blobs }) {
      if (asksForPort) sessions.approve(chatId, port);
      return sessions.use(chatId, signal, (session) => runAction(session, { input, action, card, blobs }));
    },
  };
}

async function prepareOnPage(sessions: Sessions, input: BrowserInput, { chatId }: ToolContext): Promise<PreparedCall> {
  const prepared = await sessions.current(chatId);
  if (!prepared) throw new Error(NO_PAGE);
  const url = prepared.page.url();
  if (input.url && (!URL.canParse(input.url) || new URL(input.url).href !== url)) {
    throw new Error(`Only "render" goes to a url. Render it first, or leave it out to stay on the open page.`);
  }
  const target = input.target && describeTarget(prepared.snapshot, input.target);
  const action = planAction(input, target);
  const card: BrowserCardData = { url: oneLine(url, 2000), target, text: action.text };
  return {
    title: action.title,
    card: { kind: 'browser', data: card },
    onlyReads: !action.interacts,
    async run({ signal, blobs }) {
      if ((await sessions.current(chatId)) !== prepared) throw new Error(NO_PAGE);
      if (action.interacts && prepared.page.url() !== url) {
        throw new Error('The page went to another URL while this call waited, so nothing was done. Inspect it.');
      }
      return sessions.use(chatId, signal, (session) => runAction(session, { input, action, card, blobs }));
    },
  };
}
