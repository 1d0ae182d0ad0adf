export const hookRequests = {};
