import { code, PASSED, type Language, type Task } from './task';

const language: Language = { name: 'JavaScript', probe: ['node', '--version'], judge: [['node', 'hidden.cjs']] };

const hidden = (checks: string) => ({
  'hidden.cjs': `const assert = require('node:assert/strict');\n${checks}console.log('${PASSED}');\n`,
});

const PAGES = code`
/** Pages are numbered from 1. */
function pageOf(items, page, size) {
  const start = page * size;
  return items.slice(start, start + size);
}

/** A last page that is not full counts too. */
function pageCount(items, size) {
  return Math.floor(items.length / size);
}

module.exports = { pageOf, pageCount };
`;

const SHOP = {
  'src/price.js': code`
function calc(items) {
  return items.reduce((sum, { cents, count }) => sum + cents * count, 0);
}

function calcTax(cents) {
  return Math.round(cents * 0.2);
}

module.exports = { calc, calcTax };
`,
  'src/cart.js': code`
const { calc, calcTax } = require('./price');

exports.amountDue = (items) => calc(items) + calcTax(calc(items));
`,
  'src/shipping/rates.js': code`
const price = require('../price');

exports.shippingFor = (items) => (price.calc(items) >= 5000 ? 0 : 499);
`,
};

const CONFIG = code`
module.exports = {
  upload: {
    retries: 3,
    timeoutSeconds: 30,
  },
  download: {
    retries: 3,
    timeoutSeconds: 30,
  },
};
`.replaceAll('\n', '\r\n');

export const JAVASCRIPT_TASKS: Task[] = [
  {
    id: 'js-new-file',
    language,
    prompt:
      'Create the file clamp.js. It exports, with module.exports = { clamp }, a function clamp(value, min, max) ' +
      'that returns min if the value is below min, max if it is above max, and otherwise the value.',
    files: { 'README.md': '# Small helpers\n\nOne function a file, in CommonJS.\n' },
    hidden: hidden(code`
const { clamp } = require('./clamp.js');
assert.deepEqual([-7, 0, 4, 10, 11].map((value) => clamp(value, 0, 10)), [0, 0, 4, 10, 10]);
assert.equal(clamp(0, -5, -2), -2);
`),
    solution: {
      'clamp.js': 'module.exports = { clamp: (value, min, max) => Math.min(Math.max(value, min), max) };\n',
    },
  },
  {
    id: 'js-one-setting',
    language,
    prompt: 'In config.js, raise the timeout of downloads to 120 seconds. Change nothing else.',
    files: { 'config.js': CONFIG },
    hidden: hidden(code`
const text = require('node:fs').readFileSync('config.js', 'utf8');
assert.equal(text, ${JSON.stringify(CONFIG.replace(/30(?=\D*$)/, '120'))});
`),
    solution: { 'config.js': CONFIG.replace(/30(?=\D*$)/, '120') },
  },
  {
    id: 'js-failing-test',
    language,
    prompt: 'npm test fails. Mend the code, not the test, so that each function does what its comment says.',
    files: {
      'package.json': '{ "name": "pages", "private": true, "scripts": { "test": "node --test" } }\n',
      'src/pages.js': PAGES,
      'test/pages.test.js': code`
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { pageOf } = require('../src/pages');

test('the first page', () => {
  assert.deepEqual(pageOf(['a', 'b', 'c'], 1, 2), ['a', 'b']);
});
`,
    },
    hidden: hidden(code`
const { pageOf, pageCount } = require('./src/pages');
const items = [1, 2, 3, 4, 5];
assert.deepEqual([1, 2, 3, 4].map((page) => pageOf(items, page, 2)), [[1, 2], [3, 4], [5], []]);
assert.deepEqual([pageCount(items, 2), pageCount(items, 5), pageCount([], 3)], [3, 1, 0]);
`),
    solution: { 'src/pages.js': PAGES.replace('page * size', '(page - 1) * size').replace('floor', 'ceil') },
  },
  {
    id: 'js-rename',
    language,
    prompt: 'Rename the function calc to subtotal everywhere in this project. Keep no alias of the old name.',
    files: SHOP,
    hidden: hidden(code`
const items = [{ cents: 1000, count: 2 }];
assert.deepEqual(Object.keys(require('./src/price')).sort(), ['calcTax', 'subtotal']);
assert.equal(require('./src/price').subtotal(items), 2000);
assert.equal(require('./src/cart').amountDue(items), 2400);
assert.equal(require('./src/shipping/rates').shippingFor(items), 499);
for (const path of ${JSON.stringify(Object.keys(SHOP))}) {
  assert.doesNotMatch(require('node:fs').readFileSync(path, 'utf8'), /\bcalc\b/);
}
`),
    solution: Object.fromEntries(
      Object.entries(SHOP).map(([path, text]) => [path, text.replace(/\bcalc\b/g, 'subtotal')]),
    ),
  },
];
