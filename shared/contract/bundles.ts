import * as z from 'zod';
import type { Bundle, Replaced } from '../bundles';
import { blobId } from '../events';
import { chatId } from './chat';
import { returns } from './method';

export interface BundleListing {
  bundles: Bundle[];
  /** Why the list cannot be used. */
  problem?: { kind: 'damaged' | 'newer' | 'unreadable'; message: string };
}

export interface BundlePreview {
  planId: string;
  bundle: Bundle;
  replaced?: Replaced;
}

/** An installed bundle as the user saw it. One that has changed since is left alone. */
const seen = z.object({ name: z.string(), digest: z.string() });
export type Seen = z.infer<typeof seen>;

export const bundleRequests = {
  'bundles/list': returns<BundleListing>()(z.object({})),
  /** Downloads and stages. It replaces the bundle that `updates` names, or else one of its own name. */
  'bundles/preview': returns<BundlePreview>()(
    z.object({ repository: z.string(), commit: z.string(), subpath: z.string(), updates: z.string().optional() }),
  ),
  /** Ends this view's download. */
  'bundles/cancel': returns()(z.object({})),
  'bundles/install': returns()(z.object({ planId: z.string(), replaces: seen.optional() })),
  'bundles/uninstall': returns()(seen),
  /** Sets a damaged list aside. */
  'bundles/reset': returns()(z.object({})),
  /** What a card abridges. */
  'bundles/whole': returns<Bundle>()(z.object({ chatId, blob: blobId })),
};
