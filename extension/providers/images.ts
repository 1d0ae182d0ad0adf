import type { ModelImage } from '../core/model';

export function dataUrlOf({ mediaType, base64 }: ModelImage): string {
  return `data:${mediaType};base64,${base64}`;
}
