import { C_TASKS } from './c';
import { GO_TASKS } from './go';
import { JAVA_TASKS } from './java';
import { JAVASCRIPT_TASKS } from './javascript';
import { PYTHON_TASKS } from './python';
import { RUST_TASKS } from './rust';
import { SHELL_TASKS } from './shell';
import type { Task } from './task';

export const TASKS: Task[] = [
  ...JAVASCRIPT_TASKS,
  ...PYTHON_TASKS,
  ...SHELL_TASKS,
  ...C_TASKS,
  ...GO_TASKS,
  ...RUST_TASKS,
  ...JAVA_TASKS,
];
