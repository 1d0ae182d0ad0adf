import '../shell/base.css';
import '../shell/find-request';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { features } from '../features';
import { connectToHost } from '../shell/connect';
import { reloadIfYoung } from '../shell/lost-files';
import { Composer } from './composer';
import { replaceEarlyBox } from './early-box';

addEventListener('vite:preloadError', reloadIfYoung);

const container = document.getElementById('composer')!;
replaceEarlyBox(container, features, (typed) => {
  // The box must exist before the host hears from this page, since its first word may be to focus it.
  flushSync(() => createRoot(container).render(<Composer features={features} typed={typed} />));
  for (const feature of features) feature.connect?.();
  connectToHost();
});
