import * as z from 'zod';
import type { LatestTodos } from '../todos';
import { chatId } from './chat';
import { returns } from './method';

export const todoRequests = {
  'todos/latest': returns<LatestTodos | undefined>()(z.object({ chatId })),
};
