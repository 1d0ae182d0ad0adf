import { reloadForLostFile } from '../shell/lost-files';

// Loaded apart, so that the message box does not wait for all of this.
import('./mount').catch((error: unknown) => {
  if (!reloadForLostFile()) document.getElementById('load-problem')!.hidden = false;
  reportError(error);
});
