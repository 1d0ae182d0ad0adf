import { messageOf } from '../../../shared/errors';
import { Failure } from '../failure';
import type { ModelEvent, ModelRequest, OnReceipt } from '../model';
import { imagesRefusedBy, suspectImages, withoutImages } from './images';
import type { Turn } from './turn';

/**
 * Asks the model, and again without the images that it may have refused. They count as refused only once it has
 * answered without them, and from then on no request to it carries them.
 */
export async function* askDespiteImages(
  turn: Turn,
  request: ModelRequest,
  onReceipt: OnReceipt,
): AsyncGenerator<ModelEvent> {
  const { model, signal } = turn;
  let messages = withoutImages(request.messages, imagesRefusedBy(model.id, turn.log.state));
  const leftOut: string[] = [];
  let refusal: unknown;
  for (let isAccepted = false; !isAccepted;) {
    try {
      for await (const event of model.stream({ ...request, messages }, signal, onReceipt)) {
        if (!isAccepted && leftOut.length > 0) noteRefusal(turn, leftOut, refusal);
        isAccepted = true;
        yield event;
      }
      return;
    } catch (error) {
      const suspects = isAccepted || signal.aborted ? [] : suspectImages(messages, error);
      if (suspects.length === 0) throw error;
      refusal = error;
      leftOut.push(...suspects);
      messages = withoutImages(messages, suspects);
    }
  }
}

function noteRefusal({ model, record, notify }: Turn, blobs: string[], refusal: unknown): void {
  record({ type: 'images-refused', model: model.id, images: blobs });
  const [images, them] = blobs.length === 1 ? ['an image', 'it'] : [`${blobs.length} images`, 'them'];
  notify({
    level: 'warning',
    title: `The model refused ${images}, so the chat goes on without ${them}.`,
    detail: (refusal instanceof Failure && refusal.options.detail) || messageOf(refusal),
  });
}
