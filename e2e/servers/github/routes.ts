import { actionsRoutes } from './actions';
import { checksRoutes } from './checks';
import { gitDataRoutes } from './git-data';
import { pullsRoutes } from './pulls';
import { reposRoutes } from './repos';
import { reviewsRoutes } from './reviews';
import type { Routes } from './route';

export const routes: Routes = {
  ...reposRoutes,
  ...gitDataRoutes,
  ...actionsRoutes,
  ...pullsRoutes,
  ...reviewsRoutes,
  ...checksRoutes,
};
