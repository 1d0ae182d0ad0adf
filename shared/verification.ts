import type { ArtifactCardData } from './artifacts';

/** `unverified` is neither: some check was not run, did not finish, or found no tests. */
export type Verdict = 'passed' | 'failed' | 'unverified';

/** The data of a card of kind `report`. */
export interface ReportCardData extends ArtifactCardData {
  verdict: Verdict;
}

/** A turn that begins with this message also repairs what failed before it. */
export const MEND_REQUEST: string = 'Mend the failures in the test report.';
