import { useEffect, useRef, useState, type ReactNode } from 'react';
import { fromBase64 } from '../../../shared/base64';
import type { Screenshot } from '../../../shared/contract/browser';
import { messageOf } from '../../../shared/errors';
import { LinkButton } from '../../components/link-button';
import { rpc } from '../../shell/rpc';
import './screenshot-view.css';

interface ScreenshotViewProps {
  chatId: string;
  url: string;
  screenshot: Screenshot;
}

/** The page's policy allows no image, so this draws on a canvas. Its frame has its final size before the picture comes. */
export function ScreenshotView({ chatId, url, screenshot: { blob, width, height } }: ScreenshotViewProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [problem, setProblem] = useState<string>();
  const [isActualSize, setActualSize] = useState(false);

  useEffect(() => {
    loadPicture(chatId, blob).then(
      (picture) => {
        canvas.current?.getContext('2d')?.drawImage(picture, 0, 0);
        picture.close();
      },
      (error: unknown) => setProblem(messageOf(error)),
    );
  }, [chatId, blob]);

  return (
    <div className="screenshot">
      <div
        className={isActualSize ? 'screenshot-frame screenshot-actual' : 'screenshot-frame'}
        style={{ aspectRatio: `${width} / ${height}` }}
        role={problem ? undefined : 'img'}
        aria-label={problem ? undefined : `Screenshot of ${url}`}
        tabIndex={isActualSize ? 0 : undefined}
      >
        {problem ? (
          <p>The screenshot could not be loaded. {problem}</p>
        ) : (
          <canvas ref={canvas} width={width} height={height} />
        )}
      </div>
      <div className="screenshot-caption">
        <span className="screenshot-url" title={url}>
          {url}
        </span>
        <span>
          {width} × {height}
        </span>
        <LinkButton onClick={() => setActualSize(!isActualSize)}>{isActualSize ? 'Fit' : 'Actual size'}</LinkButton>
      </div>
    </div>
  );
}

async function loadPicture(chatId: string, blob: string): Promise<ImageBitmap> {
  const bytes = fromBase64(await rpc.request('browser/screenshot', { chatId, blob }));
  return createImageBitmap(new Blob([bytes], { type: 'image/jpeg' }));
}
