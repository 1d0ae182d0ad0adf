export const embeddedRequests = {};

export interface EmbeddedNotifications {}
