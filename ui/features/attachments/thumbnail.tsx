import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Picture } from '../../../shared/attachments';
import { Icon } from '../../components/icon';
import { rpc } from '../../shell/rpc';
import { blobOf } from './base64';
import './thumbnail.css';

interface ThumbnailProps {
  chatId: string;
  picture: Picture;
  /** Of its longer side, in pixels. */
  size: number;
}

/** The page's policy allows no image, so this draws on a canvas. It has its final size before the picture comes. */
export function Thumbnail({ chatId, picture: { path, image }, size }: ThumbnailProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [isMissing, setMissing] = useState(false);
  const { blob } = image;
  const scale = Math.min(1, size / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];

  useEffect(() => {
    let isCurrent = true;
    async function draw(): Promise<void> {
      const base64 = await rpc.request('attachments/image', { chatId, blob });
      const resize = { resizeWidth: width, resizeHeight: height, resizeQuality: 'high' } as const;
      const bitmap = await createImageBitmap(blobOf(base64), resize);
      if (isCurrent) canvas.current?.getContext('2d')?.drawImage(bitmap, 0, 0);
      bitmap.close();
    }
    draw().catch(() => setMissing(true));
    return () => void (isCurrent = false);
  }, [chatId, blob, width, height]);

  return (
    <span className="thumbnail" role="img" aria-label={isMissing ? `${path}, which could not be loaded` : path}>
      {isMissing ? <Icon name="error" /> : <canvas ref={canvas} width={width} height={height} />}
    </span>
  );
}
