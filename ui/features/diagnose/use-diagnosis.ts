import { useEffect, useState } from 'react';
import { messageOf } from '../../../shared/errors';
import { tallyOf, type HealthResult } from '../../../shared/health';
import { announce } from '../../components/live-region';
import { reportProblem } from '../../shell/problems';
import { rpc } from '../../shell/rpc';

interface Progress {
  results: HealthResult[];
  /** Once it has ended. */
  report?: string;
  problem?: string;
}

export interface Diagnosis extends Progress {
  isRunning: boolean;
  cancel(): void;
  again(): void;
}

// From the clock, so that a run of the page before a reload is not taken for one of this page.
let lastRun = Date.now();

const cancel = () => void rpc.request('diagnose/cancel', {}).catch(reportProblem);

/** Runs the checks, and cancels them when the component goes. */
export function useDiagnosis(chatId: string): Diagnosis {
  const [run, setRun] = useState(() => ++lastRun);
  const [progress, setProgress] = useState<Progress>({ results: [] });

  useEffect(() => {
    let isCurrent = true;
    const stopListening = rpc.on('diagnose/progress', (news) => {
      if (news.run === run) setProgress({ results: news.results });
    });
    rpc.request('diagnose/run', { chatId, run }).then(
      (ended) => {
        if (!isCurrent) return;
        setProgress(ended);
        announce(`${tallyOf(ended.results)}.`);
      },
      (error: unknown) => isCurrent && setProgress({ results: [], problem: messageOf(error) }),
    );
    return () => {
      isCurrent = false;
      stopListening();
      cancel();
    };
  }, [chatId, run]);

  function again(): void {
    setProgress({ results: [] });
    setRun(++lastRun);
  }

  return { ...progress, isRunning: progress.report === undefined && !progress.problem, cancel, again };
}
