// Stands in for VS Code. A worker does the networking, so the page's thread pays for one postMessage, as it does there.
{
  function relay(origin) {
    const events = new EventSource(`${origin}/messages`);
    let sending = new Promise((resolve) => events.addEventListener('open', resolve));
    events.addEventListener('message', ({ data }) => postMessage(JSON.parse(data)));
    addEventListener('message', ({ data }) => {
      sending = sending.then(() => fetch(`${origin}/messages`, { method: 'POST', body: JSON.stringify(data) }));
    });
  }

  const { origin } = location;
  const source = new Blob([`(${relay})(${JSON.stringify(origin)})`], { type: 'text/javascript' });
  const worker = new Worker(URL.createObjectURL(source));
  let state = JSON.parse(sessionStorage.state ?? '{}');
  sessionStorage.clear();

  worker.addEventListener('message', ({ data }) => {
    if (data !== 'reload') return dispatchEvent(new MessageEvent('message', { data, origin }));
    sessionStorage.state = JSON.stringify(state);
    location.reload();
  });

  window.acquireVsCodeApi = () => ({
    postMessage: (message) => worker.postMessage(message, []),
    getState: () => state,
    setState: (next) => (state = next),
  });
}
