import type { Effort } from '../../shared/models';
import type { Sourced } from '../../shared/sourced';
import type { Model, ModelLimits } from './model';

export interface ChosenEffort extends Sourced<Effort> {
  /** Why no request is sent: the model cannot take a preset's effort. */
  problem?: string;
}

/** The part of a model's setup that is known without asking its server. */
export interface ChosenModel extends Pick<Model, 'id' | 'label'> {
  effort: ChosenEffort;
}

/** What a request runs with, and who decided each part. */
export interface ModelSetup extends ChosenModel {
  /** The model's own name, and its server's. */
  description: string;
  limits: ModelLimits;
  /** Undefined when it is not known. */
  window: Sourced<number | undefined>;
  reserve: Sourced<number>;
  /** Undefined when none is sent. */
  outputCap: Sourced<number | undefined>;
  hasPrices: boolean;
}
