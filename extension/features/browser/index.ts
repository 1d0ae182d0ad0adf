import type { Feature } from '../../core/feature';

const ABSENT = 'You cannot open, check or read web pages here, local or public. Say so when a task needs that.';

/** On a host that can start no browser, and cannot check where a name leads. */
export const noBrowserFeature: Feature = { contextSources: [async () => [{ key: 'web-pages', text: ABSENT }]] };
