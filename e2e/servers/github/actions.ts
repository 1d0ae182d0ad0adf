import type { Routes } from './route';

export const actionsRoutes: Routes = {};
