import type { Routes } from './route';

export const reviewsRoutes: Routes = {};
