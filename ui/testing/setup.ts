import '@testing-library/jest-dom/vitest';
import { cleanup, configure } from '@testing-library/react';
import { register } from 'node:module';
import { afterEach, vi } from 'vitest';
import { PATIENCE_MS } from '../../shared/testing/waiting';
import './browser-gaps';
import { host } from './host';

configure({ asyncUtilTimeout: PATIENCE_MS });
vi.stubGlobal('acquireVsCodeApi', () => host);

// Node would pick Lit's server build of the React wrapper, which sets no property and hears no event.
const preferBrowserBuild = `export const resolve = (name, context, next) =>
  next(name, name === '@lit/react' ? { ...context, conditions: ['browser', 'import'] } : context);`;
register(`data:text/javascript,${encodeURIComponent(preferBrowserBuild)}`);

afterEach(() => {
  cleanup();
  host.reset();
});
