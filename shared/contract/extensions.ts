export const extensionRequests = {};

export interface ExtensionNotifications {
  'extensions/changed': Record<string, never>;
}
