export interface Todo {
  title: string;
  /** As the model says. Nothing checks it. */
  status: 'pending' | 'in_progress' | 'done';
}

/** The data of a card of kind `todos`. */
export interface TodosCardData {
  todos: Todo[];
}

/** A chat's list as it now stands, and the row of the call that wrote it. */
export interface LatestTodos extends TodosCardData {
  row: number;
}

export function countDone(todos: Todo[]): number {
  return todos.filter(({ status }) => status === 'done').length;
}
