import { createRoot } from 'react-dom/client';
import { Boundary } from '../shell/boundary';
import { Transcript } from './transcript';

const container = document.getElementById('transcript');
if (!container) throw new Error('The page has no #transcript element.');

createRoot(container).render(
  <Boundary name="The conversation">
    <Transcript />
  </Boundary>,
);
