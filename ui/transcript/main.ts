// VS Code shows a webview only once it has loaded, and the message box must not wait for all of this.
void import('./mount');
