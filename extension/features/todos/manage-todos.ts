import * as z from 'zod';
import { countDone, type TodosCardData } from '../../../shared/todos';
import type { Tool } from '../../core/tool';

const todo = z.object({
  title: z.string().trim().min(1).max(200),
  // Many models have learned another agent's word for it.
  status: z.preprocess((given) => (given === 'completed' ? 'done' : given), z.enum(['pending', 'in_progress', 'done'])),
});
const schema = z.object({ todos: z.array(todo).max(30) });

export const manageTodos: Tool<TodosCardData> = {
  name: 'ui/manage_todos',
  description:
    'Show the user your task list, for work of several steps. Send the whole list whenever a status changes.',
  schema,
  needs: 'file',
  effect: 'read',
  prepare: async ({ todos }) => ({
    title: 'Task list',
    async run() {
      const summary = todos.length > 0 ? `${countDone(todos)} of ${todos.length} marked done` : 'Cleared';
      return { content: `${summary}.`, summary, card: { kind: 'todos', data: { todos } } };
    },
  }),
};
