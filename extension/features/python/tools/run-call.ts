import type { Card } from '../../../../shared/cards';
import type { StoredImage } from '../../../../shared/images';
import type { PythonRunCardData, ShownArtifact } from '../../../../shared/python';
import { identifyImage, suitsModels } from '../../../core/image-check';
import { clipped, head, oneLine } from '../../../core/text';
import { Throttle } from '../../../core/throttle';
import type { Blobs, PreparedCall, ToolContext, ToolOutput } from '../../../core/tool';
import type { Artifact, Interpreter, RunEvent, RunResult } from '../interpreter';
import type { PreparedRun, RunOutcome } from '../operations/run';
import { tablesOf } from './tables';

const CODE_CHARACTERS = 3000;
const OUTPUT_CHARACTERS = 2000;
const VALUE_CHARACTERS = 1000;
const SHOW_EVERY_MS = 100;
/** A small file can unpack to more than the page has memory for. */
const MOST_PIXELS = 40_000_000;

const ENDINGS: Record<Exclude<RunResult['status'], 'ok' | 'error'>, string> = {
  timeout: 'Timed out',
  cancelled: 'Stopped',
  'output-limit': 'Too much output',
  crashed: 'Python crashed',
};

const cardOf = (data: PythonRunCardData): Card => ({ kind: 'python-run', data });

export async function runCall(
  interpreter: Interpreter,
  prepared: PreparedRun,
  report: (outcome: RunOutcome) => string,
  { blobs }: ToolContext,
): Promise<PreparedCall> {
  const { title, code, path, inputs, timeoutSeconds } = prepared;
  const codeBlob = code.length > CODE_CHARACTERS ? await blobs.put(code) : undefined;
  const approved = { code: head(code, CODE_CHARACTERS), codeBlob, path, inputs, timeoutSeconds };
  return {
    title,
    card: cardOf(approved),
    // The interpreter keeps the time, from the moment that the code starts.
    deadlineMs: Infinity,
    async run(context) {
      const { outcome, output } = await runLive(prepared, approved, context);
      const shown = await showResult(outcome, output, interpreter, context.blobs);
      const { images, remarks } = picturesForModel(shown.artifacts);
      return {
        content: [report(outcome), ...remarks].join('\n'),
        showsEnds: true,
        images,
        card: cardOf({ ...approved, ...shown }),
        ...endingOf(outcome),
      };
    },
  };
}

/** `output` is both streams in their order. */
async function runLive(
  { run }: PreparedRun,
  approved: PythonRunCardData,
  { signal, show }: ToolContext,
): Promise<{ outcome: RunOutcome; output: string }> {
  let output = '';
  let waitsFor: PythonRunCardData['waitsFor'];
  const showing = new Throttle(() => show({ card: cardOf({ ...approved, waitsFor, output: endOf(output) }) }));
  function onEvent(event: RunEvent): void {
    waitsFor = event.type === 'waiting' ? event.for : undefined;
    if (event.type === 'stdout' || event.type === 'stderr') output += event.text;
    showing.request(SHOW_EVERY_MS);
  }
  const outcome = await run({ signal, onEvent }).finally(() => showing.restart());
  return { outcome, output };
}

async function showResult(
  outcome: RunOutcome,
  output: string,
  interpreter: Interpreter,
  blobs: Blobs,
): Promise<Partial<PythonRunCardData>> {
  const { value, error, emitted, artifacts } = outcome;
  const hasEmitted = emitted.length > 0;
  const shown = await Promise.all(artifacts.map((artifact) => showArtifact(artifact, interpreter, blobs)));
  return {
    output: endOf(output),
    outputBlob: output.length > OUTPUT_CHARACTERS ? await blobs.put(output) : undefined,
    value: value && clipped(value, VALUE_CHARACTERS),
    error: error && endOf(error.traceback ?? error.message),
    tables: hasEmitted ? tablesOf(emitted) : undefined,
    emittedBlob: hasEmitted ? await blobs.put(JSON.stringify(emitted)) : undefined,
    artifacts: shown.length > 0 ? shown : undefined,
  };
}

async function showArtifact(artifact: Artifact, interpreter: Interpreter, blobs: Blobs): Promise<ShownArtifact> {
  // It goes with its worker, which this run or another chat may have ended.
  if (!interpreter.environment().artifacts.some(({ id }) => id === artifact.id)) return artifact;
  const { bytes } = interpreter.readArtifact(artifact.id);
  const blob = await blobs.put(bytes);
  // Its media type is only the code's claim.
  const facts = identifyImage(bytes);
  const pixels = facts ? facts.width * facts.height : 0;
  return { ...artifact, blob, image: facts && pixels > 0 && pixels <= MOST_PIXELS ? { blob, ...facts } : undefined };
}

/** The user sees a picture of any usual size, but a model's server refuses a request with one beyond its limits. */
function picturesForModel(artifacts: ShownArtifact[] = []): { images: StoredImage[]; remarks: string[] } {
  const [images, remarks]: [StoredImage[], string[]] = [[], []];
  for (const { name, size, image } of artifacts) {
    if (image && suitsModels(image, size)) images.push(image);
    else if (image)
      remarks.push(`Only the user sees ${name} (${image.width} × ${image.height}). You can be shown about 1200 × 900.`);
  }
  return { images, remarks };
}

function endingOf({ status, error }: RunResult): Pick<ToolOutput, 'outcome' | 'summary'> {
  if (status === 'ok') return {};
  if (status === 'error') return { outcome: 'failed', summary: error && oneLine(error.message, 120) };
  return { outcome: status === 'cancelled' ? 'cancelled' : 'failed', summary: ENDINGS[status] };
}

/** From the start of a line where one is near, and never from within a character. */
function endOf(text: string): string | undefined {
  if (text.length <= OUTPUT_CHARACTERS) return text || undefined;
  return text.slice(-OUTPUT_CHARACTERS).replace(/^(.{0,200}\n(?=.)|[\uDC00-\uDFFF])/, '');
}
