import { IMAGE_LIMITS } from '../../../shared/attachment-limits';

interface Size {
  width: number;
  height: number;
}

/** Every request carries the image again, so a PNG above this becomes a JPEG. */
const PNG_BYTES = 512 * 1024;

/** The size that an image is drawn at, and that of its canvas, which pads one that is too thin. */
export function fitImage({ width, height }: Size): { drawn: Size; canvas: Size } {
  const { longestSide, shortestSide, pixels } = IMAGE_LIMITS;
  const scale = Math.min(1, longestSide / Math.max(width, height), Math.sqrt(pixels / (width * height)));
  const scaled = (side: number) => Math.max(Math.floor(side * scale), 1);
  const drawn = { width: scaled(width), height: scaled(height) };
  return {
    drawn,
    canvas: { width: Math.max(drawn.width, shortestSide), height: Math.max(drawn.height, shortestSide) },
  };
}

/** Always drawn anew, which proves that it decodes, turns it upright, and drops its metadata. */
export async function scaleImage(original: Blob): Promise<Blob> {
  const picture = await createImageBitmap(original);
  const { drawn, canvas: size } = fitImage(picture);
  const canvas = new OffscreenCanvas(size.width, size.height);
  const context = canvas.getContext('2d')!;
  // Some servers turn what is transparent black, and dark text with it.
  context.fillStyle = 'white';
  context.fillRect(0, 0, size.width, size.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(picture, 0, 0, drawn.width, drawn.height);
  picture.close();
  const png = await canvas.convertToBlob({ type: 'image/png' });
  return png.size <= PNG_BYTES ? png : canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}
