import { create, type StoreApi, type UseBoundStore } from 'zustand';
import { messageOf } from '../../shared/errors';

/** The last action that failed outside a turn. The composer shows it until it is dismissed. */
export const useProblem: UseBoundStore<StoreApi<{ message?: string }>> = create(() => ({}));

/** For `.catch` on a request that has no better place to show its error. */
export function reportProblem(error: unknown): void {
  useProblem.setState({ message: messageOf(error) });
}

export function dismissProblem(): void {
  useProblem.setState({ message: undefined });
}
