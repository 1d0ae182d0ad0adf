// Loaded apart, so that the message box does not wait for all of this. A page never asks again for a module that failed.
import('./mount').catch((error: unknown) => {
  document.getElementById('load-problem')!.hidden = false;
  reportError(error);
});
