export const presetRequests = {};
