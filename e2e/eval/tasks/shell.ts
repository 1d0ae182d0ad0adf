import { code, PASSED, type Language, type Task } from './task';

const language: Language = { name: 'Shell', probe: ['sh', '-c', 'true'], judge: [['sh', '-e', 'hidden.sh']] };

export const SHELL_TASKS: Task[] = [
  {
    id: 'sh-spaces',
    language,
    prompt: 'backup.sh fails when the name of a file or a folder has a space in it. Fix it, and keep to POSIX sh.',
    files: {
      'backup.sh': code`
#!/bin/sh
# Usage: backup.sh SOURCE TARGET
# Copies each .txt file of the folder SOURCE into the folder TARGET, with .bak after its name.
mkdir -p $2
for file in $(ls $1/*.txt); do
  cp $file $2/$(basename $file).bak
done
`,
    },
    hidden: {
      'hidden.sh': code`
mkdir 'hidden in'
echo one > 'hidden in/a  b.txt'
echo two > 'hidden in/c.txt'
echo three > 'hidden in/d.log'
sh backup.sh 'hidden in' 'hidden out'
test "$(cat 'hidden out/a  b.txt.bak')" = one
test "$(cat 'hidden out/c.txt.bak')" = two
test ! -e 'hidden out/d.log.bak'
echo '${PASSED}'
`,
    },
    solution: {
      'backup.sh': code`
#!/bin/sh
mkdir -p "$2"
for file in "$1"/*.txt; do
  cp "$file" "$2/$(basename "$file").bak"
done
`,
    },
  },
];
