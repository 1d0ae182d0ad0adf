// What jsdom lacks and the UI needs. Layout and focus trapping are tested in a real browser.

Object.assign(ElementInternals.prototype, { setFormValue() {}, setValidity() {}, checkValidity: () => true });
Object.assign(HTMLElement.prototype, { scrollIntoView() {}, showPopover() {}, hidePopover() {} });
Object.assign(Range.prototype, { getBoundingClientRect: () => new DOMRect() });

Object.assign(globalThis, {
  reportError: console.error,
  ResizeObserver: class {
    observe() {}
    unobserve() {}
    disconnect() {}
  },
});

const openers = new WeakMap<HTMLDialogElement, Element | null>();
Object.assign(HTMLDialogElement.prototype, {
  showModal(this: HTMLDialogElement) {
    openers.set(this, document.activeElement);
    this.open = true;
  },
  close(this: HTMLDialogElement) {
    this.open = false;
    (openers.get(this) as HTMLElement | null)?.focus();
  },
});
