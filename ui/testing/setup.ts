import '@testing-library/jest-dom/vitest';
import { cleanup } from '@testing-library/react';
import { afterEach, vi } from 'vitest';
import { host } from './host';

vi.stubGlobal('acquireVsCodeApi', () => host);

// jsdom lacks these, and the VS Code elements need them.
Object.assign(ElementInternals.prototype, { setFormValue() {}, setValidity() {} });
vi.stubGlobal(
  'ResizeObserver',
  class {
    observe() {}
    unobserve() {}
    disconnect() {}
  },
);

afterEach(() => {
  cleanup();
  host.reset();
});
