import { useEffect, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { fromBase64 } from '../../shared/base64';
import { rpc } from '../shell/rpc';
import './picture.css';

const TALLEST = 360;
const NARROWEST = 120;
/** Of the canvas, which holds four bytes a pixel for as long as its row is drawn. */
const LONGEST_SIDE = 2048;

type Size = { width: number; height: number };

interface PictureProps {
  chatId: string;
  blob: string;
  label: string;
  /** In pixels. The frame takes its shape where it is known. */
  size?: Size;
}

/** The page's policy allows no image, so this draws on a canvas. Its frame has its final size before the picture comes. */
export function Picture({ chatId, blob, label, size }: PictureProps): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const [isMissing, setMissing] = useState(false);

  useEffect(() => {
    async function draw(canvas: HTMLCanvasElement): Promise<void> {
      const bytes = fromBase64(await rpc.request('attachments/image', { chatId, blob }));
      const picture = await createImageBitmap(new Blob([bytes]));
      const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
      Object.assign(canvas, { width: Math.ceil(picture.width * scale), height: Math.ceil(picture.height * scale) });
      canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
      picture.close();
    }
    if (ref.current) draw(ref.current).catch(() => setMissing(true));
  }, [chatId, blob]);

  return (
    <div
      className="picture"
      style={size && shapeOf(size)}
      role="img"
      aria-label={isMissing ? `${label}, which could not be shown` : label}
    >
      {isMissing ? 'The image could not be shown.' : <canvas ref={ref} />}
    </div>
  );
}

function shapeOf({ width, height }: Size): CSSProperties {
  const scale = Math.min(1, TALLEST / height);
  const limits = { maxWidth: Math.max(width * scale, NARROWEST), maxHeight: height * scale };
  return { height: 'auto', aspectRatio: `${width} / ${height}`, ...limits };
}
