import fc from 'fast-check';
import { expect, it } from 'vitest';
import { tidy } from './tidy';

function tidied(file: string, text: string, { isCut = false, language = 'typescript' } = {}): string {
  const [before, after] = file.split('‸');
  return tidy({ text, isCut }, { before, after }, language);
}

it.each([
  ['a plain reply', 'const a = ‸', '1;\n', '1;'],
  ['a fence', 'const a = ‸', '```ts\n1;\n```', '1;'],
  ['a fence among prose', 'const a = ‸', 'Here it is:\n\n```ts\n1;\n```\n\nThat sets a.', '1;'],
  ['a fence of tildes', 'const a = ‸', '~~~ts\n1;\n~~~', '1;'],
  ['an indented fence', 'const a = ‸', '  ```ts\n  1;\n  ```', '1;'],
  ['only the outer fence', 'a = `‸', '```ts\nb\n  ```\n  c\n  ```\nd\n```', 'b\n  ```\n  c\n  ```\nd'],
  ['a closing tag again', '<div>\n</div>‸', '</div>\n</body>', '\n</body>'],
  ['a fence that never closes', 'const a = ‸', '```ts\n1;', '1;'],
  ['a fence closed on the code’s line', 'const a = ‸', '```ts\n1;```', '1;'],
  ['a fence on one line', 'const a = ‸', '```1;```', '1;'],
  ['prose whose code never came', 'const a = ‸', 'Here is the code:\n```ts', ''],
  ['an empty fence', 'const a = ‸', '```ts\n```', ''],
  ['a stray closing fence', 'const a = ‸', '1;\n```', '1;'],
  ['a stray closing fence and a line break', 'const a = ‸', '1;\n```\n', '1;'],
  ['the cursor’s mark', 'const a = ‸', '<|cursor|>1;', '1;'],
  ['the line again', 'f() {\n  return a‸\n}', 'return a + b;', ' + b;'],
  ['the indented line again', 'f() {\n  return ‸\n}', '  return a;', 'a;'],
  ['the word again', 'list.fil‸', 'filter(Boolean)', 'ter(Boolean)'],
  ['the whole file again', 'function f() {\n  ‸\n}\n', '```\nfunction f() {\n  return 1;\n}\n```', 'return 1;'],
  ['the indentation again', 'f() {\n  ‸\n}', '  g();\n  h();', 'g();\n  h();'],
  ['a second space', 'const a = ‸', ' 1;', '1;'],
  ['the closing bracket', 'f(‸);', 'a, b);', 'a, b'],
  ['the closing quote', 'f("hel‸");', 'lo");', 'lo'],
  ['the rest of the line', 'const a = ‸ + b;', 'c + b;', 'c '],
  ['the lines below', 'f() {\n  ‸\n  return a;\n}', 'a++;\n  return a;\n}\n\ng() {}', 'a++;'],
  ['nothing but the line below', 'f() {\n  ‸\n  return a;\n}', 'return a;', ''],
  ['white space alone', 'f(‸)', ' \n', ''],
])('strips %s', (_, file, reply, inserted) => {
  expect(tidied(file, reply)).toBe(inserted);
});

it.each([
  ['a bracket that it opened itself', 'f(‸)', 'g(a)'],
  ['a bracket in a string', 'f(‸)', '":)"'],
  ['the end of an inner block', 'f() {\n  ‸\n}', 'if (a) {\n    b();\n  }'],
  ['a digit that repeats', 'const a = 10‸', '100;'],
  ['a new line', 'if (a) {‸', '\n  b();\n}'],
  ['a call’s end below another', 'a(() => {\n  b(() => {\n  });‸', '\n});'],
  ['a closing tag below another', '<div>\n  <div>\n  </div>‸', '\n</div>'],
  ['a closing tag on the next line', '<div>\n  <div>\n  </div>\n‸', '</div>\n</body>'],
  ['a closing word below another', 'class A\n  def b\n  end‸', '\nend'],
  ['an example in a docstring', 'def f():‸', '\n    """Use:\n    ```py\n    f()\n    ```\n    """'],
  ['an underlined title', 'Text.\n\n‸', 'Usage\n~~~~~\n\nRun it.'],
  ['a closing line after another', 'a {\n  b {\n  }\n‸', '}'],
])('keeps %s', (_, file, reply) => {
  expect(tidied(file, reply)).toBe(reply);
});

it('drops the fragment at the end of a reply that was cut, unless that is all', () => {
  expect(tidied('‸', 'a();\nb(1, ', { isCut: true })).toBe('a();');
  expect(tidied('‸', 'b(1, 2', { isCut: true })).toBe('b(1, 2');
});

it.each(['markdown', 'mdx', 'skill'])('takes a fence for content in %s', (language) => {
  expect(tidied('Run:\n\n‸', '```sh\nls\n```', { language })).toBe('```sh\nls\n```');
  expect(tidied('Run ‸', '```markdown\nit.\n```', { language })).toBe('it.');
});

const code = fc.string({
  unit: fc.constantFrom(...'ab1  \t\n\n(){}"\'`\\;*😀😁', '```', '~~~', '```ts\n', '</a>', 'end'),
});

it('only ever takes from the ends of a reply, splits no character, and offers no blank', () => {
  const language = fc.constantFrom('typescript', 'markdown');
  const property = fc.property(code, code, code, fc.boolean(), language, (before, after, text, isCut, languageId) => {
    const inserted = tidy({ text, isCut }, { before, after }, languageId);
    expect(text).toContain(inserted);
    expect(inserted.isWellFormed()).toBe(true);
    expect(inserted).toMatch(/^$|\S/);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

it('reads a fenced reply as it reads the bare one', () => {
  const bare = code.filter((text) => !/``|~~~|`\s*$/.test(text)).map((text) => text.trimEnd());
  const property = fc.property(code, code, bare, (before, after, text) => {
    const file = `${before}‸${after}`;
    expect(tidied(file, `Here:\n\`\`\`ts\n${text}\n\`\`\`\nDone.`)).toBe(tidied(file, text));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
