import '../shell/base.css';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { features } from '../features';
import { connectToHost } from '../shell/connect';
import { Composer } from './composer';

// The box must exist before the host hears from this page, since its first word may be to focus it.
flushSync(() => createRoot(document.getElementById('composer')!).render(<Composer features={features} />));
for (const feature of features) feature.connect?.();
connectToHost();
