import { useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import type { Destination, Library, Pull } from '../../../shared/ollama';
import { announce } from '../../components/live-region';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

/** The servers, kept up to date, and the pulls on all of them. `destinations` is missing until the host has answered. */
export function useDestinations(chatId: string): { destinations?: Destination[]; pulls: Pull[] } {
  const [destinations, setDestinations] = useState<Destination[]>();
  const [pulls, setPulls] = useState<Pull[]>([]);

  useEffect(() => {
    let known: Pull[] | undefined;
    function read(): void {
      rpc.request('ollama/destinations', { chatId }).then((answer) => {
        setDestinations(answer.destinations);
        setPulls((known ??= answer.pulls));
      }, reportProblem);
    }
    read();
    const subscriptions = [
      rpc.on('models/changed', read),
      rpc.on('ollama/pulls', (news) => {
        announceFinished(known ?? [], news.pulls);
        setPulls((known = news.pulls));
      }),
    ];
    return () => subscriptions.forEach((unsubscribe) => unsubscribe());
  }, [chatId]);

  return { destinations, pulls };
}

function announceFinished(before: Pull[], now: Pull[]): void {
  for (const { server, model, state } of now) {
    const was = before.find((pull) => pull.server === server && pull.model === model);
    if (state === 'done' && was?.state === 'running') announce(`${model} is installed.`);
  }
}

interface Reading {
  library?: Library;
  failure?: string;
}

/** Both parts are missing until the server has answered. An answer that has been overtaken is dropped. */
export function useLibrary(chatId: string, server: string): Reading & { retry(): void } {
  const [reading, setReading] = useState<Reading>({});
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    let latest: Promise<Library> | undefined;
    function read(): void {
      const request = (latest = rpc.request('ollama/library', { chatId, server }));
      request.then(
        (library) => request === latest && setReading({ library }),
        (error) => request === latest && setReading({ failure: messageOf(error) }),
      );
    }
    read();
    const unsubscribe = rpc.on('models/changed', read);
    return () => {
      latest = undefined;
      unsubscribe();
    };
  }, [chatId, server, attempt]);

  function retry(): void {
    setReading({});
    setAttempt(attempt + 1);
  }

  return { ...reading, retry };
}
