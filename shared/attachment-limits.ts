/** That the user can add to one message. The active file comes on top. */
export const MAX_ATTACHMENTS: number = 10;

/** Providers scale down what is larger, and some refuse what is thinner. */
export const IMAGE_LIMITS = { longestSide: 1568, shortestSide: 32, pixels: 1_200_000, bytes: 2 * 1024 * 1024 } as const;

/** Of an image before it is scaled. */
export const MAX_PICTURE_BYTES: number = 20 * 1024 * 1024;

/** Of a text file from the user's own computer. */
export const MAX_UPLOAD_BYTES: number = 1024 * 1024;

export function isPictureName(name: string): boolean {
  return /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(name);
}
