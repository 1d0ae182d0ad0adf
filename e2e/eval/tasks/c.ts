import { code, PASSED, type Language, type Task } from './task';

const language: Language = {
  name: 'C',
  probe: ['cc', '--version'],
  judge: [['cc', '-o', 'hidden', 'hidden.c', 'text.c'], ['./hidden']],
};

const COPY = code`
#include <string.h>
#include "text.h"

size_t copy_text(char *target, size_t size, const char *source) {
    size_t length = strlen(source);
    size_t kept = length > size ? size : length;
    memcpy(target, source, kept);
    target[kept] = '\0';
    return length;
}
`;

export const C_TASKS: Task[] = [
  {
    id: 'c-overflow',
    language,
    prompt: 'copy_text can write past the end of its buffer. Make it keep the promises in its header.',
    files: {
      'text.h': code`
#include <stddef.h>

/* Copies as much of source as fits. Writes at most size bytes, and ends them with a zero byte
   unless size is 0. Returns the length of source. */
size_t copy_text(char *target, size_t size, const char *source);
`,
      'text.c': COPY,
    },
    hidden: {
      'hidden.c': code`
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include "text.h"

static int gives(size_t size, const char *source, const char *expected) {
    char buffer[8] = "#######";
    return copy_text(buffer, size, source) == strlen(source) && memcmp(buffer, expected, 7) == 0;
}

int main(void) {
    assert(gives(4, "ab", "ab\0####"));
    assert(gives(4, "abcd", "abc\0###"));
    assert(gives(4, "abcdef", "abc\0###"));
    assert(gives(1, "ab", "\0######"));
    assert(gives(0, "ab", "#######"));
    puts("${PASSED}");
    return 0;
}
`,
    },
    solution: {
      'text.c': COPY.replace('length > size ? size : length;', 'length < size ? length : size - 1;').replace(
        '    memcpy',
        '    if (size == 0) return length;\n$&',
      ),
    },
  },
];
