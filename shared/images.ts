import * as z from 'zod';

/** An image that was checked and scaled on entry, and is kept among its chat's blobs. */
export const storedImage = z.object({
  blob: z.string().regex(/^[0-9a-f]{64}$/),
  mediaType: z.enum(['image/png', 'image/jpeg']),
  width: z.int().min(1),
  height: z.int().min(1),
});
export type StoredImage = z.infer<typeof storedImage>;
