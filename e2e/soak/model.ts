import type { ModelServer } from '../servers/model-server';
import type { Answer, ReceivedRequest, Reply } from '../servers/script';
import { asksForSummary, summaryReply } from '../servers/summaries';
import type { Dice } from './dice';
import { answerStart, answerText, fileOf, LAST_LINE, messageIn, SHARED_FILE } from './texts';

type Call = NonNullable<Reply['calls']>[number];

interface Observer {
  count(what: string): void;
  /** The reply will not end until the user stops it. */
  hangs(chat: number): void;
  /** The turn may end without an answer. */
  fails(chat: number): void;
}

/** A model that reads, edits and answers at random, on a connection that breaks at random. */
export function playModel(server: ModelServer, dice: Dice, observer: Observer): void {
  let serial = 0;

  function call(chat: number): Call {
    const id = `call_${++serial}`;
    const edit = (path: string) => ({ path, oldText: LAST_LINE, newText: `E${serial}\n${LAST_LINE}` });
    const calls = {
      read: { name: 'workspace_read_file', arguments: { path: fileOf(chat), maxLines: 20 } },
      edit: { name: 'workspace_replace_text', arguments: edit(fileOf(chat)) },
      editTwo: { name: 'workspace_apply_edits', arguments: { edits: [fileOf(chat), SHARED_FILE].map(edit) } },
      mistake: { name: 'workspace_read_file', arguments: { path: `absent-${serial}.txt` } },
    };
    return { id, ...calls[dice.choose({ read: 4, edit: 3, editTwo: 2, mistake: 1 })] };
  }

  function answer(request: ReceivedRequest): Answer {
    // The server would keep every request.
    server.requests.length = server.lookups.length = 0;
    if (asksForSummary(request)) return (observer.count('compactions'), summaryReply());
    const { message, chat } = messageIn(JSON.stringify(request.body))!;
    const number = ++serial;
    const calls = Array.from({ length: dice.pick([0, 0, 0, 0, 0, 0, 1, 1, 2, 3]) }, () => call(chat));
    const isSilent = calls.length > 0 && dice.below(2) === 0;
    const reply = { text: isSilent ? '' : answerText(number, message), calls, pieceLength: 24 + dice.below(400) };
    const fate = isSilent ? 'whole' : dice.choose({ whole: 170, cut: 10, ended: 6, hung: 10, refused: 3, busy: 1 });
    if (fate === 'whole') return reply;
    observer.count(`replies ${fate}`);
    observer.fails(chat);
    if (fate === 'refused') return { status: 400 };
    if (fate === 'busy') return { status: 503 };
    const marker = dice.pick([answerStart(number, message), 'é7🌊', 'Done.']);
    if (fate === 'hung') observer.hangs(chat);
    return { ...reply, [{ cut: 'cutAfter', ended: 'endAfter', hung: 'holdAfter' }[fate]]: marker };
  }

  server.replyAlways(answer);
}
