import { execFileSync } from 'node:child_process';

/** Only ever a label: whatever the tool dials, it gets the test's own server. */
export const PUBLIC = '93.184.215.14';

const REQUEST =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -days 2 -subj /CN=test -addext subjectAltName=DNS:docs.test,DNS:other.test';

/** A key and its certificate, for `docs.test` and `other.test`. */
export const pem = execFileSync('openssl', REQUEST.split(' '), { encoding: 'utf8', stdio: 'pipe' });
