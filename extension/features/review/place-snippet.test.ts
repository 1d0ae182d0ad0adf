import { describe, expect, test } from 'vitest';
import { placeSnippet } from './place-snippet';

const text = (...lines: string[]) => `${lines.join('\n')}\n`;
const range = (line: number, character: number, endLine = line, endCharacter = character) => ({
  start: { line, character },
  end: { line: endLine, character: endCharacter },
});

const shop = text(
  "import { tax } from './tax';",
  '',
  'class Shop {',
  '  total(price) {',
  '    if (!price) {',
  '      return 0;',
  '    }',
  '    return price;',
  '  }',
  '',
  '  name() {',
  "    return 'shop';",
  '  }',
  '}',
);
const python = text('def add(a, b):', '    c = a + b', '    return c', '', 'def sub(a, b):', '    return a - b');
const top = range(0, 0);

describe('a restated region', () => {
  const taxed = shop.replace(/ {4}if[^]*return price;/, '    return tax(price);');

  test('is replaced up to its own closing line, in the indentation and line endings of the file', () => {
    const snippet = 'total(price) {\n    return tax(price);\n}';
    expect(placeSnippet(shop, snippet, top)).toBe(taxed);
    const windows = (source: string) => source.replaceAll('  ', '\t').replaceAll('\n', '\r\n');
    expect(placeSnippet(windows(shop), snippet, top)).toBe(windows(taxed));
  });

  test('is found by its name when its first line has changed', () => {
    expect(placeSnippet(shop, 'total(price, rate) {\n  return tax(price);\n}')).toBe(
      taxed.replace('total(price)', 'total(price, rate)'),
    );
  });

  test('does not swallow its neighbour when the snippet adds one', () => {
    expect(placeSnippet(shop, 'total(price) {\n  return tax(price);\n}\n\nopen() {\n  return true;\n}')).toBe(
      taxed.replace('  name() {', '  open() {\n    return true;\n  }\n\n  name() {'),
    );
  });

  test('may be the whole file, with new lines above it', () => {
    const whole = `// A shop.\n${taxed.replace("'shop'", "'store'")}`;
    expect(placeSnippet(shop, whole.trimEnd())).toBe(whole);
  });

  test('takes the place of its documentation comment too', () => {
    const file = text(
      '/**',
      ' * Licence.',
      ' */',
      '',
      '/**',
      ' * Old.',
      ' */',
      'function a() {',
      '  one();',
      '  end();',
      '}',
    );
    const snippet = '/**\n * New.\n */\nfunction a() {\n  one();\n  end();\n}';
    expect(placeSnippet(file, snippet)).toBe(file.replace('Old', 'New'));
  });

  test('may be a whole JSON file, but a small part of one is not taken for it', () => {
    const json = text('{', '  "a": 1,', '  "b": 2,', '  "c": 3', '}');
    const changed = json.replace('3', '4');
    expect(placeSnippet(json, changed.trimEnd(), top)).toBe(changed);
    expect(() => placeSnippet(json, '{\n  "c": 4\n}')).toThrow('not clear where');
  });

  test('ends with its block in a language without braces', () => {
    expect(placeSnippet(python, 'def add(a, b):\n    return a + b')).toBe(
      python.replace('c = a + b\n    return c', 'return a + b'),
    );
  });

  test('is not guessed from a shared line, or between two places that are as likely', () => {
    expect(() => placeSnippet(shop, 'function zero() {\n  return 0;\n}')).toThrow('not clear where');
    expect(() => placeSnippet(text('a();', 'b();', 'a();', 'b();'), 'a();\nc();\nb();')).toThrow('not clear where');
  });
});

describe('a placeholder', () => {
  test.each([
    '// ... existing code ...',
    '/* … */',
    '# ... rest of the method',
    '// rest of the code',
    '{/* ... */}',
    '...',
    '// ... more code',
    '// [...]',
    '// (unchanged)',
    '// Existing logic here',
    '// keep existing code',
    '// rest of the function remains',
  ])('such as %s keeps what it stands for', (gap) => {
    const snippet = `total(price) {\n  if (price < 0) {\n    throw price;\n  }\n  ${gap}\n}`;
    expect(placeSnippet(shop, snippet, top)).toBe(
      shop.replace('    if (!', '    if (price < 0) {\n      throw price;\n    }\n    if (!'),
    );
  });

  test('separates changes to several places', () => {
    const snippet = "import a from 'a';\n// ...\nclass Shop {\n  // ...\n  name() {\n    return a;\n  }\n}";
    expect(placeSnippet(shop, snippet)).toBe(`import a from 'a';\n${shop.replace("'shop'", 'a')}`);
  });

  test('puts new code after it at the end of its block', () => {
    expect(placeSnippet(shop, 'class Shop {\n  // ... existing code ...\n\n  open() {\n    return 1;\n  }\n}')).toBe(
      shop.replace(/\}\n$/, '\n  open() {\n    return 1;\n  }\n}\n'),
    );
  });

  test('is one although the file has the same comment elsewhere, but not in that place', () => {
    const file = text('// ...', 'function a() {', '  one();', '  end();', '}');
    expect(placeSnippet(file, 'function a() {\n  zero();\n  // ...\n}')).toBe(
      file.replace('  one', '  zero();\n  one'),
    );
    const restated = file.replace('one', 'two');
    expect(placeSnippet(file, restated.trimEnd())).toBe(restated);
  });

  test('may be three dots in Python, unless they are the body of something new', () => {
    expect(placeSnippet(python, 'def add(a, b):\n    ...\n\ndef sub(a, b):\n    return 0')).toBe(
      python.replace('a - b', '0'),
    );
    expect(placeSnippet(python, 'def mul(a, b):\n    ...', range(6, 0))).toBe(`${python}def mul(a, b):\n    ...\n`);
  });

  test.each(['total(price) { ... }', 'total(price) { /* existing code */ }', 'total(price) { // ... rest of it\n}'])(
    'within a line is refused: %s',
    (snippet) => expect(() => placeSnippet(shop, snippet, top)).toThrow('within a line'),
  );

  test('is never written, and code that only looks like one is', () => {
    expect(() => placeSnippet(undefined, 'a();\n// ... existing code ...')).toThrow('the file has none');
    expect(() => placeSnippet(shop, '// ...\nx();\n// ...\ny();\n// ...', top)).toThrow('where its parts go');
    const template = 'a();\n// ... your code here';
    expect(placeSnippet(undefined, template)).toBe(`${template}\n`);
    const stub = 'def f():\n    # Loading...\n    ...';
    expect(placeSnippet(undefined, stub)).toBe(`${stub}\n`);
  });
});

test('a selection is replaced, of whole lines or of part of one', () => {
  expect(placeSnippet(shop, 'check(price);', range(4, 0, 7, 0))).toBe(shop.replace(/if \(![^}]*\}/, 'check(price);'));
  expect(placeSnippet(shop, 'tax(price)', range(7, 11, 7, 16))).toBe(shop.replace('return price', 'return tax(price)'));
});

test('anything else goes to the cursor', () => {
  expect(placeSnippet(shop, 'log();', range(7, 4))).toBe(
    shop.replace('    return price', '    log();\n    return price'),
  );
  expect(placeSnippet(shop, 'log();', range(10, 10))).toBe(shop.replace('name() {\n', 'name() {\n    log();\n'));
  expect(placeSnippet(shop, '2 * ', range(7, 11))).toBe(shop.replace('return price', 'return 2 * price'));
  expect(placeSnippet(shop, 'log();', range(14, 0))).toBe(`${shop}log();\n`);
});

test('a definition at the cursor does not sink into the Python function above it', () => {
  expect(placeSnippet(python, 'def one():\n    pass', range(3, 0))).toBe(
    python.replace('\n\n', '\ndef one():\n    pass\n'),
  );
});

test('a new file has one kind of line ending', () => {
  expect(placeSnippet(undefined, 'a\r\nb')).toBe('a\nb\n');
});
