/** The data of a card of kind `web-page`. */
export interface WebPageCardData {
  /** Exactly what is requested. */
  url: string;
  /** The URLs that redirected to it, in order. */
  redirects: string[];
}
