import { reloadForLostFile } from '../shell/lost-files';

// Loaded apart, so that the message box does not wait for all of this.
import('./mount').catch(async (error: unknown) => {
  reportError(error);
  if (!(await reloadForLostFile())) document.getElementById('load-problem')!.hidden = false;
});
