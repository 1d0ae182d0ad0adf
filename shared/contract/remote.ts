export const remoteRequests = {};

export interface RemoteNotifications {}
