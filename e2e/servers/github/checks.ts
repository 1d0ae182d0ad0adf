import type { Routes } from './route';

export const checksRoutes: Routes = {};
