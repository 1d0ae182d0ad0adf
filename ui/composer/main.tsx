import '../shell/base.css';
import { createRoot } from 'react-dom/client';
import { connectToHost } from '../shell/connect';
import { Composer } from './composer';

connectToHost();
createRoot(document.getElementById('composer')!).render(<Composer />);
