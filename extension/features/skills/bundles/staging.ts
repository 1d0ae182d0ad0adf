import type { Bundle } from '../../../../shared/bundles';
import type { Files } from './download';

const MOST_PLANS = 4;
const MOST_BYTES = 32 * 2 ** 20;

/** What was previewed, with its bytes, so that installing needs no second download. */
export interface Plan {
  id: string;
  bundle: Bundle;
  files: Files;
}

/** In this window's memory. The oldest plan makes way. */
export class Staging {
  private plans: Plan[] = [];

  add(plan: Plan): void {
    this.remove(plan.id);
    this.plans.push(plan);
    const size = () => this.plans.reduce((sum, { bundle }) => sum + bundle.size, 0);
    while (this.plans.length > MOST_PLANS || size() > MOST_BYTES) this.plans.shift();
  }

  get(id: string): Plan {
    const plan = this.plans.find((each) => each.id === id);
    if (!plan) throw new Error('This preview is no longer staged. Preview the bundle again.');
    return plan;
  }

  remove(id: string): void {
    this.plans = this.plans.filter((plan) => plan.id !== id);
  }
}
