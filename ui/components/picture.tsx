import { useEffect, useRef, useState, type ReactNode } from 'react';
import { rpc } from '../shell/rpc';
import './picture.css';

const TALLEST = 360;

interface PictureProps {
  chatId: string;
  blob: string;
  label: string;
  /** In pixels. The frame takes its shape where it is known. */
  size?: { width: number; height: number };
}

/** The page's policy allows no image, so this draws on a canvas. Its frame has its final size before the picture comes. */
export function Picture({ chatId, blob, label, size }: PictureProps): ReactNode {
  const ref = useRef<HTMLCanvasElement>(null);
  const [isMissing, setMissing] = useState(false);

  useEffect(() => {
    async function draw(canvas: HTMLCanvasElement): Promise<void> {
      const text = atob(await rpc.request('attachments/image', { chatId, blob }));
      const picture = await createImageBitmap(new Blob([Uint8Array.from(text, (byte) => byte.charCodeAt(0))]));
      Object.assign(canvas, { width: picture.width, height: picture.height });
      canvas.getContext('2d')?.drawImage(picture, 0, 0);
      picture.close();
    }
    if (ref.current) draw(ref.current).catch(() => setMissing(true));
  }, [chatId, blob]);

  const shape = size && {
    height: 'auto',
    aspectRatio: `${size.width} / ${size.height}`,
    maxHeight: Math.min(size.height, TALLEST),
  };
  return (
    <div
      className="picture"
      style={shape}
      role="img"
      aria-label={isMissing ? `${label}, which could not be shown` : label}
    >
      {isMissing ? 'The image could not be shown.' : <canvas ref={ref} />}
    </div>
  );
}
