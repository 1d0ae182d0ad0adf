import type { Routes } from './route';

export const pullsRoutes: Routes = {};
